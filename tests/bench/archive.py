"""Runs on the node: archive.py DIRECTORY FILES makes an apt archive of tiny files, all in Debian-sized indexes."""

import gzip
import hashlib
import sys
from email.utils import formatdate
from pathlib import Path

PACKAGES = 70_000
FIELDS = f"Depends: {'libexample (>= 1.0), ' * 20}libc6\nDescription: {'word ' * 50}\n"


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def package(top: Path, number: int) -> str:
    """Write it, and return its stanza."""
    path = f"pool/main/{number // 10_000}/source-{number // 20}/package-{number}_1.0-1_amd64.deb"
    data = str(number).encode()
    write(top / path, data)
    place = f"Filename: {path}\nSize: {len(data)}\nSHA256: {hashlib.sha256(data).hexdigest()}\n"
    return f"Package: package-{number}\n{FIELDS}{place}\n"


def main(top: Path, files: int) -> None:
    release = f"Date: {formatdate(usegmt=True)}\nComponents: main\nSHA256:\n"
    for first in range(0, files, PACKAGES):
        stanzas = "".join(package(top, number) for number in range(first, min(first + PACKAGES, files)))
        index, name = gzip.compress(stanzas.encode(), 6), f"main/binary-arch{first // PACKAGES}/Packages.gz"
        write(top / "dists/stable" / name, index)
        release += f" {hashlib.sha256(index).hexdigest()} {len(index)} {name}\n"
    write(top / "dists/stable/Release", release.encode())
    write(top / "trace", b"1\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
