"""The Content-Type of each file: Debian's media-types, by the last extension, the same on every web server."""

import re
from itertools import groupby

from ....module_utils.plans.web import MediaTypes

TABLE = "/etc/mime.types"  # Python brings its package.
TEXT = "text/plain; charset=utf-8"
# What people open in a browser, where Debian's table has no type, or one that a browser would download.
READ_AS_TEXT = "txt md asc dsc changes buildinfo log md5 md5sum sha sha1 sha1sum sha256 sha256sum sha512 sha512sum"
TEXT_NAMES = (
    "README INSTALL NEWS CHANGES CHANGELOG ChangeLog COPYING COPYRIGHT LICEN[CS]E NOTICE AUTHORS TODO VERSION KEYS "
    "(?:In)?Release [A-Za-z0-9]*(?:SUMS?|sums)"
)


def plan(table: str) -> MediaTypes:
    """`table` is the text of /etc/mime.types. No type implies an encoding: the bytes on disk are the bytes served."""
    types = {}
    for kind, extensions in re.findall(r"^([\w.+-]+/[\w.+-]+)[ \t]+(.+)$", table.lower(), re.M | re.ASCII):
        names_own_charset = kind == "text/html" or not kind.startswith("text/")
        for extension in filter(re.compile(r"[a-z0-9_-]+").fullmatch, extensions.split()):
            types[extension] = kind if names_own_charset else f"{kind}; charset=utf-8"
    types |= dict.fromkeys(READ_AS_TEXT.split(), TEXT)
    # The table calls every .exe and .dll a program for MS-DOS. On a mirror, they are downloads like any other.
    types = {extension: kind for extension, kind in types.items() if kind != "application/x-msdos-program"}
    return {
        "by_extension": types,
        "text": TEXT,
        "text_names": f"(?:{'|'.join(TEXT_NAMES.split())})$",
        "unknown_names": f"(?i)[.](?=[^.]*$)(?!(?:{_any_of(list(types))})$)",
    }


def _any_of(words: list[str]) -> str:
    """Grouped by their first letters, so that a match costs dozens of comparisons and not a thousand."""
    groups = groupby(sorted(words), key=lambda word: word[0])
    return "|".join(f"{first}(?:{'|'.join(word[1:] for word in group)})" for first, group in groups)
