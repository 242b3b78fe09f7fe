"""Debian archives: Release lists the indexes, and Packages and Sources list the pool."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

from ..errors import Unsettled
from ..inspector import Inspector

# binary-amd64/Release and source/Release are indexes of the suite's own Release.
ENTRY = r"^(?!.*(?:^|/)(?:binary-[^/]+|source)/Release$)(?:.*/)?(?:InRelease|Release)$"
TOP = rf"{ENTRY}|(?:^|/)Release\.gpg$"
INDEX = r"^(?!.*/by-hash/)(?:.*/)?(?:dists/|(?:Packages|Sources|Contents|ls-lR)[^/]*$)"
DIGESTS = {"SHA256": "sha256", "SHA512": "sha512", "SHA1": "sha1", "MD5Sum": "md5"}
COMPRESSED = re.compile(r"\.(?:gz|xz|bz2|lzma|lz4|zst)$")


def check(tree: Inspector, top: str) -> None:
    suite = os.path.dirname(top)
    field, listed = _listing(tree, top)
    signed = os.path.join(suite, "InRelease")
    if top != signed and tree.size(signed) is not None and _listing(tree, signed) == (field, listed):
        return  # That one's check covers both.
    before, dists, _suite = f"/{top}".rpartition("/dists/")
    root = before.removeprefix("/") if dists else suite
    for index, variants in listed.items():
        # An index is listed in each compression, and uncompressed, whether or not each is published.
        present = [path for path in variants if tree.size(path) is not None]
        if not present and not tree.partial and not any(map(tree.is_excluded, variants)):
            raise Unsettled(f"{top} lists {index}, which is missing (if the upstream never has it, set partial: true)")
        for path, (digest, size) in variants.items():
            for copy in (path, os.path.join(os.path.dirname(path), "by-hash", field, digest)):
                if tree.size(copy) is not None:
                    tree.expect(top, copy, size)
                    tree.expect_digest(top, copy, DIGESTS[field], digest)
        if present and os.path.basename(index) in ("Packages", "Sources"):
            _check_pool(tree, present[0], root)


def paragraphs(stream: IO[bytes], wanted: tuple[str, ...]) -> Iterator[dict[str, str]]:
    """The wanted fields of each paragraph of a control file, by their names in lower case."""
    starts = tuple(f"{name.lower()}:".encode() for name in wanted)
    fields: dict[str, str] = {}
    name = ""
    for line in stream:
        if line.isspace():
            if fields:
                yield fields
            fields, name = {}, ""
        elif line.startswith((b" ", b"\t")):
            if name:
                fields[name] += os.fsdecode(line)
        elif line[:20].lower().startswith(starts):
            name, _colon, value = os.fsdecode(line).partition(":")
            name = name.lower()
            fields[name] = value
        else:
            name = ""
    if fields:
        yield fields


def _listing(tree: Inspector, top: str) -> tuple[str, dict[str, dict[str, tuple[str, int]]]]:
    """The name of the best digest, and for each index the digest and size of each of its variants."""
    with tree.read(top) as stream:
        fields = next(paragraphs(stream, tuple(DIGESTS)), {})
    field = next((field for field in DIGESTS if field.lower() in fields), "")
    if not field:
        raise Unsettled(f"{top} lists no checksums")
    listed: dict[str, dict[str, tuple[str, int]]] = defaultdict(dict)
    for digest, size, name in _rows(fields[field.lower()]):
        if name not in ("Release", "InRelease", "Release.gpg"):  # apt-ftparchive lists the file that it is writing.
            path = os.path.join(os.path.dirname(top), name)
            listed[COMPRESSED.sub("", path)][path] = (digest, size)
    return field, listed


def _check_pool(tree: Inspector, index: str, root: str) -> None:
    with tree.read(index) as stream:
        for fields in paragraphs(stream, ("Filename", "Size", "Directory", "Files", "Checksums-Sha256")):
            if "filename" in fields:
                tree.expect(index, os.path.join(root, fields["filename"].strip()), int(fields["size"]))
            for _digest, size, name in _rows(fields.get("checksums-sha256") or fields.get("files", "")):
                tree.expect(index, os.path.join(root, fields.get("directory", "").strip(), name), size)


def _rows(value: str) -> Iterator[tuple[str, int, str]]:
    for row in filter(str.strip, value.split("\n")):
        digest, size, name = row.strip().split(maxsplit=2)
        yield digest, int(size), name
