"""One of Debian's real suites, fetched through this machine's apt, and laid out as dak lays it out."""

import lzma
import re
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lab.shell import run

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
PACKED = (".gz", ".xz", ".bz2")


class Unavailable(Exception):
    """A cache on the way may lack a file, or have an older one under its name."""


def fetch_suite(archive: str, suite: str, tree: Path, is_wanted: Callable[[str], bool], only: str = "") -> list[str]:
    """Fetch its release files, each listed index that `only` matches, and the wanted amd64 packages.

    Return the paths of the packages that could be had.
    """
    address, dists, releases = address_of(archive), tree / "dists" / suite, tree / "zzz-dists" / suite
    url = f"{address}/dists/{suite}"
    for name in ("InRelease", "Release", "Release.gpg"):
        if not download(f"{url}/{name}", releases / name):
            raise Unavailable(f"apt's sources don't give {suite}'s {name}")
    signed = (releases / "InRelease").read_text()
    indexes = _fetch_indexes(url, dists, signed, only)
    for release in releases.iterdir():
        (dists / release.name).symlink_to(f"../../zzz-dists/{suite}/{release.name}")
    if "Components: updates/" in signed:
        (dists / "updates").symlink_to(".")
    (tree / "project/trace").mkdir(parents=True)
    (tree / "project/trace/master").write_text(re.findall(r"^Date: (.*\n)", signed, re.M)[0])

    packed = [(dists / name).read_bytes() for name in indexes if name.endswith("-amd64/Packages.xz")]
    stanzas = b"\n".join(map(lzma.decompress, packed)).decode().split("\n\n")
    found = (dict(re.findall(r"^(Filename|SHA256): (.*)$", stanza, re.M)) for stanza in stanzas)
    packages = {each["Filename"]: each["SHA256"] for each in found if each and is_wanted(each["Filename"])}
    return [path for path, digest in packages.items() if download(f"{address}/{path}", tree / path, digest)]


def _fetch_indexes(url: str, dists: Path, signed: str, only: str) -> list[str]:
    rows = re.findall(r"^ (\w{64}) +\d+ (\S+)$", signed, re.M)
    listed = {name: digest for digest, name in rows if re.search(only, name)}
    # Release also lists what each index unpacks to, which is not published.
    names = [name for name in listed if not any(name + ending in listed for ending in PACKED)]
    # Many are empty, and so the same. One name of each is fetched.
    first_names = {listed[name]: name for name in reversed(names)}

    def fetch(name: str) -> bytes:
        digest, place = listed[name], dists / name
        by_hash = Path(name).parent / "by-hash/SHA256" / digest
        if not any(download(f"{url}/{path}", place, digest) for path in (name, by_hash)):
            raise Unavailable(f"apt's sources don't give the {name} that {dists.name}'s InRelease lists")
        data = place.read_bytes()
        place.unlink()
        return data

    with ThreadPoolExecutor(4) as pool:
        contents = dict(zip(first_names, pool.map(fetch, first_names.values()), strict=True))
    for name in names:
        place = dists / name
        stored = place if place.name == "Release" else place.parent / "by-hash/SHA256" / listed[name]
        stored.parent.mkdir(parents=True, exist_ok=True)
        stored.write_bytes(contents[listed[name]])
        if stored != place:
            place.symlink_to(stored.relative_to(place.parent))
    return names


def address_of(archive: str) -> str:
    """Where this machine's apt gets that archive, or where Debian's does."""
    sources = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)").split()
    matching = [each.rstrip("/") for each in sources if each.endswith(f"/{archive}/")]
    return matching[0] if matching else f"http://deb.debian.org/{archive}"


def download(url: str, place: Path, sha256: str = "") -> bool:
    place.parent.mkdir(parents=True, exist_ok=True)
    helper = ["/usr/lib/apt/apt-helper", "-oAPT::Sandbox::User=root", "-oAcquire::Retries=3", "download-file"]
    command = [*helper, url, str(place), *([f"SHA256:{sha256}"] if sha256 else [])]
    has_it = subprocess.run(command, capture_output=True, check=False).returncode == 0
    for leftover in () if has_it else (place, Path(f"{place}.FAILED")):
        leftover.unlink(missing_ok=True)
    return has_it
