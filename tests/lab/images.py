"""Build Debian images with mmdebstrap. Each is cached under a digest of its recipe."""

import hashlib
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from lab.shell import CACHE, DOCKER, SUDO, run, run_quietly, say, ssh_key

SUITES = {"12": "bookworm", "13": "trixie"}
HOOKS = Path(__file__).with_name("hooks")

# A container is as bare as a server can be: it has no Python.
BASE = "systemd systemd-sysv dbus openssh-server sudo procps curl".split()
# Installing under emulation takes many minutes, so a VM comes with the roles' packages, not started.
VM = (
    "linux-image-cloud-amd64 initramfs-tools udev kmod iproute2 python3 mdadm xfsprogs e2fsprogs "
    "bcache-tools lighttpd apache2-bin apache2-utils logrotate fdisk "
    "nginx libnginx-mod-http-fancyindex "
    "lighttpd-mod-openssl lighttpd-modules-lua rsync libarchive-tools openssl ca-certificates vsftpd "
    "nfs-kernel-server cachefilesd ethtool iputils-ping nftables netbase prometheus-node-exporter smartmontools"
).split()
# An installed Debian 13 has the kernel settings of this package. On Debian 12, procps brings them.
KERNEL_DEFAULTS = {"12": [], "13": ["linux-sysctl-defaults"]}
# An upstream, an ACME server, and each package manager with the tools that build its repositories.
PEER = (
    "python3 rsync socat openssl pebble apt-utils gnupg dnf rpm createrepo-c pacman-package-manager makepkg "
    "libarchive-tools zstd xz-utils file ca-certificates zsync debmirror"
).split()
# Clients at many addresses, and a Prometheus.
OUTSIDE = "python3 iproute2 openssh-client prometheus".split()
# For the benchmarks: the clients, and the servers to compare with.
LOAD = "python3 python3-apt iproute2 openssl wrk".split()
PEERS = [*LOAD, "apache2", "lighttpd", "nginx"]


def _name(kind: str, release: str, packages: list[str], hooks: list[str]) -> str:
    recipe = [" ".join(packages), ssh_key().with_suffix(".pub").read_text()]
    recipe += [(HOOKS / hook).read_text() for hook in hooks]
    return f"{kind}-{release}-{hashlib.sha256(''.join(recipe).encode()).hexdigest()[:10]}"


def _bootstrap(release: str, packages: list[str], target: Path, *options: str) -> None:
    run_quietly(
        *SUDO,
        "mmdebstrap",
        "--variant=apt",
        f"--include={','.join(packages)}",
        "--keyring=/usr/share/keyrings/debian-archive-keyring.gpg",
        "--dpkgopt=force-unsafe-io",
        "--dpkgopt=path-exclude=/usr/share/man/*",
        "--dpkgopt=path-exclude=/usr/share/locale/*",
        f"--customize-hook=upload {ssh_key()}.pub /etc/ssh/lab_key.pub",
        f"--customize-hook={HOOKS / 'login'}",
        *options,
        SUITES[release],
        target,
    )


def container_image(release: str, packages: Sequence[str] = ()) -> str:
    """Return the tag of a Docker image that boots systemd and sshd."""
    name = _name("container", release, [*BASE, *packages], ["login"])
    tag = f"mirrorsmith-lab:{name}"
    if not run(*DOCKER, "images", "--quiet", tag):
        say(f"Building the Debian {release} container image (once, about a minute)")
        archive = CACHE / f"{name}.tar"
        _bootstrap(release, [*BASE, *packages], archive)
        run(*DOCKER, "import", archive, tag)
        archive.unlink()
    return tag


def vm_image(release: str, extra: Sequence[str] = ()) -> Path:
    """Return a directory that holds root.img, vmlinuz, initrd.img and a few packages to publish."""
    packages = [*BASE, *VM, *KERNEL_DEFAULTS[release], *extra]
    image = CACHE / _name("vm", release, packages, ["login", "initramfs", "vm"])
    if not image.exists():
        say(f"Building the Debian {release} VM image (once, about a minute)")
        work = image.with_suffix(".part")
        root = work / "root"
        run(*SUDO, "rm", "-rf", "--one-file-system", work)
        work.mkdir()
        _bootstrap(release, packages, root, f"--setup-hook={HOOKS / 'initramfs'}", f"--customize-hook={HOOKS / 'vm'}")
        _make_system_disk(root, work / "root.img")
        run(*SUDO, "cp", "-L", root / "vmlinuz", root / "initrd.img", *root.glob("opt/*.deb"), work)
        run(*SUDO, "rm", "-rf", "--one-file-system", root)
        run(*SUDO, "chown", "-R", str(os.getuid()), work)
        work.rename(image)
    return image


def _make_system_disk(root: Path, disk: Path) -> None:
    """A partition table with the system in its first partition, as Debian's installer leaves a disk."""
    run("truncate", "--size=4100M", disk)
    subprocess.run(["/sbin/sfdisk", "--quiet", disk], input=b"label: gpt\nstart=1MiB, size=4GiB\n", check=True)
    run(*SUDO, "/sbin/mke2fs", "-q", "-F", "-t", "ext4", "-E", f"offset={1 << 20}", "-d", root, disk, "4G")
