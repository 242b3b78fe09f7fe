"""Arch repositories: each database is a tar archive with a description of each package that lies beside it."""

import os
import re

from ..tree import under
from .base import Layout, Stray
from .inspector import Inspector, Listed, Unreadable

FIELD = re.compile(rb"^%(CSIZE|SHA256SUM|MD5SUM|PGPSIG)%\n(.*)", re.M)
ENDINGS = ("", ".tar.gz", ".tar.xz", ".tar.zst", ".tar.bz2", ".tar")
# gzip, xz, zstd and bzip2, or a tar archive as it is.
ARCHIVE = re.compile(rb"\x1f\x8b|\xfd7zXZ|\x28\xb5\x2f\xfd|BZh|.{257}ustar", re.S)


class Pacman(Layout):
    called = "*.db"
    entry = re.compile(r"\.db$")
    release = index = re.compile(r"\.(?:db|files)(?:\.tar(?:\.\w+)?)?(?:\.sig)?$")

    def part_of(self, entry: str) -> str:
        return entry.removesuffix(".db")

    def release_files(self, part: str) -> list[str]:
        return [f"{part}.{kind}{end}{sig}" for kind in ("db", "files") for end in ENDINGS for sig in ("", ".sig")]

    def prefix(self, part: str) -> str:
        return f"{part}."

    def date(self, tree: Inspector, part: str) -> float:
        # repo-add makes NAME.db a link to its archive. A lone file that is no archive is another program's.
        if not tree.has(f"{part}.db") or not (_is_archive(tree, part) or tree.view.find(f"{part}.db").links):
            raise Stray
        return os.stat(tree.view.place(f"{part}.db")).st_mtime

    def read(self, tree: Inspector, part: str) -> None:
        database, directory = f"{part}.db", under(os.path.dirname(part))
        if not tree.has(database):
            raise Stray
        if not _is_archive(tree, part):
            raise Unreadable(f"{database} is empty, or is no archive")
        must_be_signed, first_unsigned = tree.repository.preset.signed_packages, ""
        # Each description starts with this field. What tar puts between them starts no line that looks like one.
        for record in tree.records(database, b"%FILENAME%\n"):
            fields = {name.decode(): value.decode() for name, value in FIELD.findall(record)}
            if not fields:
                continue
            path = directory + os.fsdecode(record.partition(b"\n")[0])
            algorithm = next((name for name in ("sha256", "md5") if f"{name.upper()}SUM" in fields), "")
            digest = fields.get(f"{algorithm.upper()}SUM", "")
            is_there = tree.expect(Listed(database, path, int(fields["CSIZE"]), algorithm, digest))
            if tree.has(f"{path}.sig"):
                must_be_signed = True
                tree.expect(Listed(database, f"{path}.sig"))
            elif is_there and "PGPSIG" not in fields and not tree.is_excluded(f"{path}.sig"):
                first_unsigned = first_unsigned or path
        if must_be_signed and first_unsigned:  # A client that checks one package checks all.
            tree.expect(Listed(database, f"{first_unsigned}.sig"))

    def snippet(self, tree: Inspector, parts: list[str], url: str) -> tuple[str, str]:
        if tree.repository.preset.baseurl:
            preset = tree.repository.preset
            return f"For pacman, at the top of {preset.repo_file}", f"Server = {url}/{preset.baseurl}"
        directory, name = os.path.split(min(parts, key=lambda part: ("x86_64" not in part, len(part), part)))
        return "For pacman, in /etc/pacman.conf", f"[{name}]\nServer = {url}/{directory}"


def _is_archive(tree: Inspector, part: str) -> bool:
    with open(tree.view.place(f"{part}.db"), "rb") as file:
        return bool(ARCHIVE.match(file.read(512)))


LAYOUT = Pacman()
