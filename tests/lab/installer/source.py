"""The netboot installer and a package source for it, fetched through this machine's apt, and cached."""

import gzip
import hashlib
import lzma
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lab import debian, images
from lab.shell import CACHE, run, say

SUITE = "trixie"
NETBOOT = "debian-installer-13-netboot-amd64"
SYSTEM = [
    "?priority(required)",
    "?priority(important)",
    *"linux-image-amd64 busybox zstd tasksel task-ssh-server libpam-systemd dbus python3-apt dosfstools".split(),
    *(package for package in images.VM if not package.startswith("linux-image")),
]
# These two conflict, so apt can't be asked for both at once.
LOADERS = (["grub-pc"], ["grub-efi-amd64", "grub-efi-amd64-signed", "shim-signed", "efibootmgr"])
# A cache on the way may lack the udebs of a new point release. What they hold is also in ordinary packages.
MKFS = ("e2fsprogs", "libext2fs2t64", "libcom-err2")
MODULES = "arch block crypto fs lib drivers/dax drivers/md drivers/nvme drivers/scsi drivers/virtio".split()


def build() -> Path:
    """Return a directory that holds linux, initrd.gz, the archive debian/, and additions/ for the initrd."""
    digest = hashlib.sha256(Path(__file__).read_bytes() + " ".join(SYSTEM).encode()).hexdigest()[:10]
    source = CACHE / f"installer-{digest}"
    if not source.exists():
        say("Fetching Debian's installer, and the packages that it installs (once, a few minutes)")
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            apt, work = _Apt(Path(scratch, "apt")), Path(scratch, "source")
            _publish(
                work / "debian", {"": _packages(apt, work / "debian"), "debian-installer": _udebs(work / "debian")}
            )
            _unpack_installer(apt, work)
            work.rename(source)
    return source


class _Apt:
    """One with nothing installed, which leaves this machine's own alone."""

    def __init__(self, home: Path) -> None:
        self.home, self.archives = home, home / "var/cache/apt/archives"
        for path in ("etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt/archives/partial"):
            (home / path).mkdir(parents=True)
        line = f"deb [arch=amd64 signed-by={debian.KEYRING}] {debian.address_of('debian')} {SUITE} main\n"
        (home / "etc/apt/sources.list").write_text(line)
        (home / "apt.conf").write_text(
            f'Dir "{home}"; Dir::State::status "/dev/null"; Dir::Etc::Parts "/etc/apt/apt.conf.d";\n'
            'APT::Architecture "amd64"; APT::Sandbox::User "root"; Acquire::Retries "3";\n'
        )
        self.run("apt-get", "update", "--error-on=any")

    def run(self, *command: str) -> str:
        env = {**os.environ, "APT_CONFIG": str(self.home / "apt.conf")}
        return subprocess.check_output(command, cwd=self.home, env=env, text=True)

    def unpack(self, package: str, into: Path) -> None:
        self.run("apt-get", "download", package)
        run("dpkg-deb", "--extract", next(self.home.glob(f"{package}_*.deb")), into)


def _field(stanza: str, name: str) -> str:
    return str(re.findall(rf"^{name}: (.*)$", stanza, re.M)[0])


def _packages(apt: _Apt, archive: Path) -> list[str]:
    """Debian's own stanzas, as the priorities in them decide what the installer takes."""
    for loader in LOADERS:
        apt.run("apt-get", "install", "--yes", "--download-only", "--no-install-recommends", *SYSTEM, *loader)
    files = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in apt.archives.glob("*.deb")}
    known = apt.run("apt-cache", "dumpavail").strip().split("\n\n")
    stanzas = [stanza for stanza in known if _field(stanza, "SHA256") in files]
    for stanza in stanzas:
        place = archive / _field(stanza, "Filename")
        place.parent.mkdir(parents=True, exist_ok=True)
        files[_field(stanza, "SHA256")].rename(place)
    return stanzas


def _udebs(archive: Path) -> list[str]:
    address, index = debian.address_of("debian"), archive / "udebs.xz"
    if not debian.download(f"{address}/dists/{SUITE}/main/debian-installer/binary-amd64/Packages.xz", index):
        raise debian.Unavailable(f"apt's sources don't give the index of {SUITE}'s udebs")
    stanzas = lzma.decompress(index.read_bytes()).decode().strip().split("\n\n")
    index.unlink()

    def can_be_had(stanza: str) -> bool:
        path = _field(stanza, "Filename")
        is_wanted = "Kernel-Version:" not in stanza
        return is_wanted and debian.download(f"{address}/{path}", archive / path, _field(stanza, "SHA256"))

    with ThreadPoolExecutor(4) as pool:
        return [stanza for stanza, is_here in zip(stanzas, pool.map(can_be_had, stanzas), strict=True) if is_here]


def _publish(archive: Path, indexes: dict[str, list[str]]) -> None:
    suite = archive / "dists" / SUITE
    for folder, stanzas in indexes.items():
        place, index = suite / "main" / folder / "binary-amd64", "".join(f"{each}\n\n" for each in stanzas).encode()
        place.mkdir(parents=True)
        (place / "Packages").write_bytes(index)
        (place / "Packages.gz").write_bytes(gzip.compress(index))
        (place / "Release").write_text("Archive: stable\nComponent: main\nArchitecture: amd64\n")
    fields = ("Origin=Debian", "Suite=stable", f"Codename={SUITE}", "Components=main", "Architectures=amd64")
    options = (f"-oAPT::FTPArchive::Release::{field}" for field in fields)
    (suite / "Release").write_text(run("apt-ftparchive", *options, "release", suite) + "\n")
    suite.with_name("stable").symlink_to(SUITE)


def _unpack_installer(apt: _Apt, source: Path) -> None:
    unpacked, additions = apt.home / "unpacked", source / "additions"
    apt.unpack(NETBOOT, unpacked)
    for name in ("linux", "initrd.gz"):
        shutil.copy(next(unpacked.glob(f"usr/lib/debian-installer/images/*/amd64/text/*/amd64/{name}")), source)
    kernel = re.findall(r"/modules/([^/\s]+)/kernel", run("bsdtar", "--list", "--file", source / "initrd.gz"))[0]
    apt.unpack(f"linux-image-{kernel}", unpacked)
    for folder in MODULES:
        path = f"usr/lib/modules/{kernel}/kernel/{folder}"
        shutil.copytree(unpacked / path, additions / path)
    for package in MKFS:
        apt.unpack(package, additions)
