"""Read a node's front page as a visitor does."""

import html
import re

from lab import http


def snippet(url: str, repository: str) -> str:
    page = http.get(url, "/").body.decode()
    return html.unescape(re.findall(rf'<section id="{repository}">.*?<pre[^>]*>(.*?)</pre>', page, re.S)[0]) + "\n"
