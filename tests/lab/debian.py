"""One of Debian's real suites, fetched through this machine's apt, and laid out as dak lays it out."""

import lzma
import re
from collections.abc import Callable
from pathlib import Path

from lab.shell import run, run_quietly

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
PACKED = (".gz", ".xz", ".bz2")


def fetch_suite(archive: str, suite: str, tree: Path, is_wanted: Callable[[str], bool]) -> list[str]:
    """Fetch its release files, every index that they list, and the wanted amd64 packages. Return their paths."""
    url, dists, releases = f"{_address(archive)}/dists/{suite}", tree / "dists" / suite, tree / "zzz-dists" / suite
    _download([(f"{url}/InRelease", releases / "InRelease", "")])
    signed = (releases / "InRelease").read_text()
    _download([(f"{url}/{name}", releases / name, "") for name in ("Release", "Release.gpg")])
    listed = {name: digest for digest, name in re.findall(r"^ (\w{64}) +\d+ (\S+)$", signed, re.M)}
    # Release also lists what each index unpacks to, which is not published.
    indexes = {name: digest for name, digest in listed.items() if not any(name + ending in listed for ending in PACKED)}
    places = {
        name: dists / name if name.endswith("/Release") else _by_hash(dists / name, indexes[name]) for name in indexes
    }
    _download([(f"{url}/{name}", place, indexes[name]) for place, name in {v: k for k, v in places.items()}.items()])
    for name, place in places.items():
        if place != dists / name:
            (dists / name).symlink_to(place.relative_to((dists / name).parent))
    for release in releases.iterdir():
        (dists / release.name).symlink_to(f"../../zzz-dists/{suite}/{release.name}")
    if "Components: updates/" in signed:
        (dists / "updates").symlink_to(".")
    (tree / "project/trace").mkdir(parents=True)
    (tree / "project/trace/master").write_text(re.findall(r"^Date: (.*\n)", signed, re.M)[0])

    stanzas = "\n".join(lzma.open(dists / name, "rt").read() for name in indexes if name.endswith("-amd64/Packages.xz"))
    found = (dict(re.findall(r"^(Filename|SHA256): (.*)$", stanza, re.M)) for stanza in stanzas.split("\n\n"))
    packages = {each["Filename"]: each["SHA256"] for each in found if each and is_wanted(each["Filename"])}
    _download([(f"{_address(archive)}/{path}", tree / path, digest) for path, digest in packages.items()])
    return list(packages)


def _by_hash(index: Path, digest: str) -> Path:
    return index.parent / "by-hash/SHA256" / digest


def _address(archive: str) -> str:
    """Where this machine's apt gets that archive, or where Debian's does."""
    sources = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").split()
    return next((each for each in sources if each.endswith(f"/{archive}/")), f"http://deb.debian.org/{archive}").rstrip(
        "/"
    )


def _download(files: list[tuple[str, Path, str]]) -> None:
    """Each is a URL, a place and its SHA-256, if that is known."""
    for url, place, digest in files:
        place.parent.mkdir(parents=True, exist_ok=True)
        helper = ["/usr/lib/apt/apt-helper", "-oAPT::Sandbox::User=root", "-oAcquire::Retries=3", "download-file"]
        run_quietly(*helper, url, place, *([f"SHA256:{digest}"] if digest else []))
