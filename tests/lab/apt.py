"""A small signed apt repository, and a real apt that trusts only it."""

import gzip
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from lab.host import Host
from lab.images import vm_image
from lab.shell import run


def publish(host: Host, directory: str) -> Path:
    """Build the repository from real Debian packages, and copy it to the host. Return the local copy."""
    tree = host.directory / "repository"
    shutil.rmtree(tree, ignore_errors=True)
    binaries, release = tree / "dists/stable/main/binary-amd64", tree / "dists/stable/Release"
    for path in (binaries, tree / "pool/main"):
        path.mkdir(parents=True)
    for package in vm_image(host.state["release"]).glob("*.deb"):
        shutil.copy(package, tree / "pool/main")
    index = run("apt-ftparchive", "packages", "pool", cwd=tree).encode() + b"\n"
    (binaries / "Packages").write_bytes(index)
    (binaries / "Packages.gz").write_bytes(gzip.compress(index))
    fields = ("Suite=stable", "Codename=stable", "Components=main", "Architectures=amd64")
    options = [f"-oAPT::FTPArchive::Release::{field}" for field in fields]
    release.write_text(run("apt-ftparchive", *options, "release", release.parent) + "\n")
    with tempfile.TemporaryDirectory() as home:
        gpg = ("gpg", "--homedir", home, "--batch", "--quiet", "--passphrase", "")
        run(*gpg, "--quick-generate-key", "Demo mirror <demo@example.org>", "ed25519", "sign", "never")
        run(*gpg, "--output", release.with_name("InRelease"), "--clearsign", release)
        run(*gpg, "--output", tree / "key.gpg", "--export")
        run("gpgconf", "--homedir", home, "--kill", "all")
    archive = subprocess.run(["tar", "-cC", tree, "--mode=a+rX", "."], capture_output=True, check=True).stdout
    host.ssh(f"mkdir -p {directory} && tar --no-same-owner -xC {directory}", stdin=archive)
    return tree


def fetch(url: str, key: Path, package: str, into: Path) -> str:
    """Update from the URL and download a package, leaving this machine's own apt alone. Return what apt said."""
    for path in ("etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt"):
        (into / path).mkdir(parents=True, exist_ok=True)
    shutil.copy(key, into / "key.gpg")
    (into / "etc/apt/sources.list").write_text(f"deb [arch=amd64 signed-by={into}/key.gpg] {url} stable main\n")
    (into / "apt.conf").write_text(
        f'Dir "{into}"; APT::Architecture "amd64"; APT::Sandbox::User "root"; Acquire::http::Proxy "DIRECT";\n'
    )
    env = {**os.environ, "APT_CONFIG": str(into / "apt.conf")}
    commands = (["apt-get", "update", "--error-on=any"], ["apt-get", "download", package])
    return "".join(subprocess.check_output(command, cwd=into, env=env, text=True) for command in commands)
