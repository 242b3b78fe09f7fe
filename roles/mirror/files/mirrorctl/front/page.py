"""The front page. It is public, so it gives a failure no reason and names no upstream."""

import os
from html import escape
from importlib.resources import files
from string import Template
from urllib.parse import quote

from .. import text
from ..config import Site
from ..status import Status
from .snippets import snippet

STATES = {"new": "Not synced yet", "syncing": "Syncing", "ok": "Up to date", "failed": "Last sync failed"}


def render(site: Site, statuses: list[Status]) -> str:
    taken = {repository.directory.partition("/")[0] for repository in site.select([])} | {"lost+found", "index.html"}
    others = sorted(name for name in os.listdir(site.root) if name not in taken and not name.startswith("."))
    links = [_link(f"{name}/" if (site.root / name).is_dir() else name) for name in others]
    return Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).substitute(
        name=escape(site.name),
        title=escape(site.title),
        urls="".join(f"<code>{escape(url)}/</code>" for url in site.urls),
        repositories="\n".join(_repository(site, status) for status in statuses),
        others="\n".join(links),
        footer=escape(site.footer),
    )


def _repository(site: Site, status: Status) -> str:
    repository = site.repositories[status.name]
    place, lines = snippet(repository, f"{site.urls[0]}/{repository.directory}")
    facts = (
        f"{text.size(status.size)} · last good sync {text.moment(status.last_success)}" if status.last_success else ""
    )
    return f"""<section id="{escape(status.name)}">
<h2><a href="{quote(repository.directory)}/">{escape(status.name)}</a></h2>
<span class="state {status.state}">{STATES[status.state]}</span>
<p>{escape(repository.description)}</p>
<p class="quiet">{facts}</p>
<p class="place">{escape(place)}</p>
<pre tabindex="0">{escape(lines)}</pre>
</section>"""


def _link(name: str) -> str:
    return f'<a href="{quote(os.fsencode(name))}">{escape(name)}</a>'
