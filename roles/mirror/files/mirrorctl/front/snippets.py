"""What a client's owner copies in order to use a repository."""

import os
import re
from contextlib import suppress

from ..config import Repository
from ..layouts.apt import paragraphs
from ..status import stored

WORD = re.compile(r"[\w.+~/-]+", re.ASCII)  # A name from the upstream goes into a client's file only if it is plain.
KEYRINGS = {"debian": "debian-archive-keyring.gpg", "ubuntu": "ubuntu-archive-keyring.gpg"}


def snippet(repository: Repository, url: str) -> tuple[str, str]:
    """Where the text goes, and the text."""
    tops = [top for top in stored(repository).tops if WORD.fullmatch(top)]
    if tops and repository.layout in ("apt", "rpm", "pacman"):
        return {"apt": _apt, "rpm": _rpm, "pacman": _pacman}[repository.layout](repository, url, tops)
    return "Download from", f"{url}/"


def _apt(repository: Repository, url: str, tops: list[str]) -> tuple[str, str]:
    suites = [top for top in tops if "/dists/" in f"/{top}"]
    if not suites:
        lines = [f"URIs: {url}/{os.path.dirname(tops[0])}", "Suites: ./"]
    else:
        stable = os.path.basename(os.path.realpath(repository.tree / "dists/stable"))
        plain = [top for top in suites if "-" not in top.rpartition("dists/")[2]] or suites
        top = next((top for top in suites if top.startswith(f"dists/{stable}/")), plain[-1])
        base, _dists, suite = f"/{os.path.dirname(top)}".rpartition("/dists/")
        fields: dict[str, str] = {}
        with suppress(FileNotFoundError), (repository.tree / top).open("rb") as release:
            fields = next(paragraphs(release, ("Components",)), {})
        components = " ".join(filter(WORD.fullmatch, fields.get("components", "main").split()))
        lines = [f"URIs: {url}{base}", f"Suites: {suite}", f"Components: {components}"]
    if repository.preset in KEYRINGS:
        lines.append(f"Signed-By: /usr/share/keyrings/{KEYRINGS[repository.preset]}")
    return f"For apt, in /etc/apt/sources.list.d/{repository.name}.sources", "\n".join(["Types: deb", *lines])


def _rpm(repository: Repository, url: str, tops: list[str]) -> tuple[str, str]:
    if repository.preset in ("fedora", "epel"):
        base = "/linux" if tops[0].startswith("linux/") else ""
        release = f"{base}/releases" if repository.preset == "fedora" else ""
        tail = "os/" if repository.preset == "fedora" else ""
        place = f"For dnf, in place of the first metalink line of /etc/yum.repos.d/{repository.preset}.repo"
        return place, f"baseurl={url}{release}/$releasever/Everything/$basearch/{tail}"
    directory = tops[-1].removesuffix("repodata/repomd.xml")
    lines = [f"[{repository.name}]", f"name={repository.name}", f"baseurl={url}/{directory}"]
    return f"For dnf, in /etc/yum.repos.d/{repository.name}.repo", "\n".join(lines)


def _pacman(repository: Repository, url: str, tops: list[str]) -> tuple[str, str]:
    if repository.preset == "arch":
        return "For pacman, at the top of /etc/pacman.d/mirrorlist", f"Server = {url}/$repo/os/$arch"
    directory, name = os.path.split(tops[0])
    return "For pacman, in /etc/pacman.conf", f"[{name.removesuffix('.db')}]\nServer = {url}/{directory}"
