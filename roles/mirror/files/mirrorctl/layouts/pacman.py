"""Arch repositories: each database is an archive with a description of each package beside it."""

import os
import re
import tarfile

from ..errors import Unsettled
from ..inspector import Inspector

ENTRY = r"\.db$"
TOP = r"\.(?:db|files)(?:\.tar(?:\.\w+)?)?(?:\.sig)?$"


def check(tree: Inspector, top: str) -> None:
    if not tree.size(top):
        raise Unsettled(f"{top} is empty")
    with tree.read(top) as stream, tarfile.open(fileobj=stream, mode="r|") as database:
        for member in database:
            if member.name.endswith("/desc") and (description := database.extractfile(member)):
                fields = dict(re.findall(r"^%(FILENAME|CSIZE)%\n(.*)", os.fsdecode(description.read()), re.M))
                tree.expect(top, os.path.join(os.path.dirname(top), fields["FILENAME"]), int(fields["CSIZE"]))
