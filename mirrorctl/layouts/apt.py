"""Debian archives: a suite's Release lists its indexes, and Packages and Sources list the pool.

dak keeps each Release in zzz-dists, with a link from dists, and makes each index a link into by-hash.
"""

import os
import re

from ..tree import under
from . import apt_snippet
from .apt_files import Release, pool_files, roots
from .base import Layout, Stray
from .inspector import Inspector, Listed, Unreadable

IS_SUITE = re.compile(r"(?:^|/)dists/[^/]+$")


class Apt(Layout):
    called = "Release or InRelease"
    # binary-amd64/Release and source/Release are indexes of the suite's own Release.
    entry = re.compile(
        r"^(?=.*Release$)(?!(?:.*/)?(?:zzz-dists/|(?:binary-[^/]+|source)/Release$))(?:.*/)?(?:In)?Release$"
    )
    release = re.compile(
        r"^(?=.*Release)(?!.*/(?:binary-[^/]+|source)/Release$)(?:.*/)?(?:InRelease|Release(?:\.gpg)?)$"
    )
    index = re.compile(r"^(?!.*by-hash/)(?:.*/)?(?:dists/[^/]+/|(?:Packages|Sources|Contents|ls-lR)[^/]*$)")

    def part_of(self, entry: str) -> str:
        return os.path.dirname(entry)

    def release_files(self, part: str) -> list[str]:
        return [under(part) + name for name in ("InRelease", "Release", "Release.gpg")]

    def prefix(self, part: str) -> str:
        return under(part)

    def date(self, tree: Inspector, part: str) -> float:
        release = self._releases(tree, part)[0]
        if not IS_SUITE.search(part):
            listed = (variant for variants in release.indexes().values() for variant in variants)
            if not any(tree.has(variant.path) for variant in listed):
                raise Stray
        return release.date

    def read(self, tree: Inspector, part: str) -> None:
        done = None
        for release in self._releases(tree, part):
            if not release.digest_field:
                raise Unreadable(f"{release.path} lists no checksums")
            if release.fields[release.digest_field.lower()] != done:  # Release and InRelease say the same, as a rule.
                done = release.fields[release.digest_field.lower()]
                for variants in release.indexes().values():
                    _read_index(tree, variants, release.digest_field, roots(part))

    def snippet(self, tree: Inspector, parts: list[str], url: str) -> tuple[str, str]:
        return apt_snippet.snippet(tree, [self._releases(tree, part)[0] for part in parts], url)

    def _releases(self, tree: Inspector, part: str) -> list[Release]:
        releases = [Release(tree, path) for path in self.entries(part) if tree.has(path)]
        if not releases:
            raise Stray
        return releases


def _read_index(tree: Inspector, variants: list[Listed], digest_field: str, possible_roots: list[str]) -> None:
    present = [variant for variant in variants if tree.has(variant.path)]
    if not present and not tree.repository.partial and not any(tree.is_excluded(each.path) for each in variants):
        tree.expect(variants[-1])
    sound = [variant for variant in present if tree.expect(variant)]
    for variant in variants:
        copy = f"{under(os.path.dirname(variant.path))}by-hash/{digest_field}/{variant.digest}"
        if tree.has(copy):
            tree.expect(variant._replace(path=copy))
    if sound and re.search(r"(?:^|/)(?:Packages|Sources)(?:\.\w+)?$", sound[0].path):
        for listed in pool_files(tree, sound[0].path):
            if len(possible_roots) > 1:
                found = [root for root in possible_roots if tree.has(under(root) + listed.path)]
                possible_roots = found[:1] or possible_roots
            root = possible_roots[0]
            tree.expect(listed._replace(path=f"{root}/{listed.path}") if root else listed)


LAYOUT = Apt()
