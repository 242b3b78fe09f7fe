"""Write the front page and mirrorz.json."""

import json
import sys

from .. import locks
from ..config import Site
from ..status import status_of
from ..store import replace
from . import mirrorz, page

DIRECTORY = ".mirror"
FILES = ("index.html", "mirrorz.json")


def write(site: Site) -> None:
    """A full or missing volume is for the sync to report, so a failure here only goes to the log."""
    if not site.front_page:
        return
    directory = site.root / DIRECTORY
    try:
        with locks.holding(site.home / ".front"):
            statuses = [status_of(repository) for repository in site.select([])]
            texts = (page.render(site, statuses), json.dumps(mirrorz.describe(site, statuses), indent=1))
            for name, text in zip(FILES, texts, strict=True):
                data, file = text.encode(errors="replace"), directory / name
                if not file.exists() or file.read_bytes() != data:
                    replace(file, data, directory / ".~tmp~")
    except OSError as error:
        print(f"The front page could not be written: {error}", file=sys.stderr)
