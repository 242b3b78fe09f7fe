"""Small archives, as mappings for Mirror.offer. The first key of each is its package.

The sync scenario builds the same shapes with the real tools, and has the real clients judge them.
"""

import gzip
import hashlib
import io
import lzma
import os
import tarfile
from email.utils import formatdate

from mirroring import CLOCK


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def stanza(path, data):
    start = "Package: p\nDescription: x\n Filename: not/this\n"
    return f"{start}Filename: {path}\nSize: {len(data)}\nSHA256: {sha256(data)}\n\n"


def suite(directory, indexes, also_listed=None, date=None, **fields):
    """Its indexes, with a Release and an InRelease that list them."""
    rows = "".join(f" {sha256(data)} {len(data)} {name}\n" for name, data in {**indexes, **(also_listed or {})}.items())
    fields = {"Date": formatdate(date or next(CLOCK), usegmt=True).replace("GMT", "UTC"), **fields}
    release = "".join(f"{name}: {value}\n" for name, value in fields.items()) + f"SHA256:\n{rows}"
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{release}-----BEGIN PGP SIGNATURE-----\n\nx\n"
    files = {**indexes, "Release": release.encode(), "InRelease": signed.encode()}
    return {os.path.join(directory, name): data for name, data in files.items()}


def apt(version, name="stable", content=None, **fields):
    """As apt-ftparchive and Launchpad write one: real files in dists."""
    package, source, data = f"pool/p_{version}.deb", f"p_{version}.dsc", content or b"x" * version
    packages = stanza(package, data).encode()
    sources = f"Package: p\nDirectory: pool\nChecksums-Sha256:\n {sha256(b'dsc')} 3 {source}\n".encode()
    indexes = {"main/binary-all/Packages.xz": lzma.compress(packages), "main/source/Sources": sources}
    indexes["main/binary-all/Release"] = b"Component: main\n"
    listed, fields = {"main/binary-all/Packages": packages}, {"Components": "main contrib", **fields}
    return {package: data, f"pool/{source}": b"dsc", **suite(f"dists/{name}", indexes, listed, **fields)}


def dak(version, name="stable", **more):
    """As dak/generate_releases.py writes one: Release in zzz-dists, and each index a link into by-hash."""
    files = {}
    for path, data in apt(version, name, **more).items():
        directory, base = os.path.split(path)
        if directory == f"dists/{name}":
            files |= {f"zzz-{path}": data, path: f"../../zzz-{path}"}
        elif base.startswith(("Packages", "Sources")):
            files |= {f"{directory}/by-hash/SHA256/{sha256(data)}": data, path: f"by-hash/SHA256/{sha256(data)}"}
        else:
            files[path] = data
    return files


def rpm(version, name="9", content=None, date=None, primary=None):
    """As createrepo_c writes one."""
    package, data = f"Packages/p-{version}.rpm", content or b"x" * version
    entry = (
        f'<checksum type="sha256">{sha256(data)}</checksum><size package="{len(data)}"/><location href="{package}"/>'
    )
    primary = primary or gzip.compress(f'<metadata xmlns="c"><package>{entry}</package></metadata>'.encode(), mtime=0)
    index = f"repodata/{sha256(primary)}-primary.xml.gz"
    about = f'<checksum type="sha256">{sha256(primary)}</checksum><location href="{index}"/><size>{len(primary)}</size>'
    about += f"<timestamp>{date or next(CLOCK)}</timestamp>"
    repomd = f'<repomd xmlns="r"><revision>1</revision><data type="primary">{about}</data></repomd>'.encode()
    return {
        f"{name}/{path}": each for path, each in {package: data, index: primary, "repodata/repomd.xml": repomd}.items()
    }


def pacman(version, name="core", content=None):
    """As dbscripts writes one: each package and its signature is a link into the pool."""
    package, archive, data = f"p-{version}.pkg.tar.zst", io.BytesIO(), content or b"x" * version
    description = f"%FILENAME%\n{package}\n\n%CSIZE%\n{len(data)}\n\n%SHA256SUM%\n{sha256(data)}\n".encode()
    with tarfile.open(fileobj=archive, mode="w:gz") as database:
        member = tarfile.TarInfo("p/desc")
        member.size = len(description)
        database.addfile(member, io.BytesIO(description))
    files = {f"pool/{package}": data, f"pool/{package}.sig": b"signature"}
    files |= {f"{name}/{os.path.basename(path)}": f"../{path}" for path in files}
    return {**files, f"{name}/{name}.db": f"{name}.db.tar.gz", f"{name}/{name}.db.tar.gz": archive.getvalue()}


SHAPES = {apt: "apt", dak: "apt", rpm: "rpm", pacman: "pacman"}


def package_of(files):
    return next(iter(files))


def packed_index_of(files):
    return next(path for path, data in files.items() if data[:2] in (b"\x1f\x8b", b"\xfd7"))
