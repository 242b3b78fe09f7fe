"""Runs on the node: archive.py DIRECTORY FILES makes an apt archive of tiny files and a Debian-sized index."""

import gzip
import hashlib
import sys
from pathlib import Path

PACKAGES = 70_000
FIELDS = f"Depends: {'libexample (>= 1.0), ' * 20}libc6\nDescription: {'word ' * 50}\nSHA256: {'0' * 64}\n"


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def main(top: Path, files: int) -> None:
    stanzas = []
    for number in range(files):
        path = f"pool/main/{number // 10_000}/source-{number // 20}/package-{number}_1.0-1_amd64.deb"
        write(top / path, b"x")
        if number < PACKAGES:
            stanzas.append(f"Package: package-{number}\n{FIELDS}Filename: {path}\nSize: 1\n\n")
    index, name = gzip.compress("".join(stanzas).encode()), "main/binary-amd64/Packages.gz"
    write(top / "dists/stable" / name, index)
    release = f"Components: main\nSHA256:\n {hashlib.sha256(index).hexdigest()} {len(index)} {name}\n"
    write(top / "dists/stable/Release", release.encode())
    write(top / "trace", b"1\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
