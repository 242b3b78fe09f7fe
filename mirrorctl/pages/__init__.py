"""What mirror-pages.service writes: the front page, mirrorz.json and the change lists."""

import json

from .. import abandoned, locks
from ..config import Site
from ..status import statuses_of
from . import change_lists, front, mirrorz
from .files import FILES, write_unless_edited


def write(site: Site) -> None:
    if not site.repositories or any(each.missing_volumes() for each in site.select([])[:1]):
        return
    with locks.holding(site.home / ".front"):
        for repository in site.select([]):
            change_lists.publish(site, repository)
        if site.front_page:
            statuses, left = statuses_of(site, site.select([])), abandoned.directories(site)
            texts = (front.render(site, statuses, left), json.dumps(mirrorz.describe(site, statuses), indent=1))
            for name, text in zip(FILES, texts, strict=True):
                write_unless_edited(site, name, text.encode(errors="replace"))
