"""A small signed apt repository, and a real apt that trusts only it."""

import gzip
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from lab.host import Host
from lab.shell import run

SERVICE = b"""[Service]
ExecStart=rsync --daemon --no-detach --address=127.0.0.1 --port=8873 --config=/etc/upstream.conf
[Install]
WantedBy=multi-user.target
"""


def serve(host: Host) -> None:
    """Offer what publish() left as rsync://127.0.0.1:8873/debian."""
    host.ssh("printf '[debian]\\npath = /opt/upstream\\n' >/etc/upstream.conf")
    host.ssh("cat >/etc/systemd/system/upstream.service && systemctl enable --now upstream", stdin=SERVICE)


def publish(host: Host, packages: Iterable[Path]) -> Path:
    """Build the repository, and put it in place of the host's last. Return the key that signs it."""
    tree = host.directory / "repository"
    shutil.rmtree(tree, ignore_errors=True)
    binaries, release = tree / "dists/stable/main/binary-amd64", tree / "dists/stable/Release"
    for path in (binaries, tree / "pool/main"):
        path.mkdir(parents=True)
    for package in packages:
        shutil.copy(package, tree / "pool/main")
    index = run("apt-ftparchive", "packages", "pool", cwd=tree).encode() + b"\n"
    (binaries / "Packages").write_bytes(index)
    (binaries / "Packages.gz").write_bytes(gzip.compress(index))
    fields = ("Suite=stable", "Codename=stable", "Components=main", "Architectures=amd64", "Acquire-By-Hash=yes")
    options = ["-oAPT::FTPArchive::DoByHash=true", *(f"-oAPT::FTPArchive::Release::{field}" for field in fields)]
    release.write_text(run("apt-ftparchive", *options, "release", release.parent) + "\n")
    _sign(release, host.directory / "signing.key", tree / "key.gpg")
    upload(host, tree)
    return tree / "key.gpg"


def upload(host: Host, tree: Path, place: str = "/opt/upstream") -> None:
    archive = subprocess.run(["tar", "-cC", tree, "--mode=a+rX", "."], capture_output=True, check=True).stdout
    host.ssh(f"rm -rf {place} && mkdir {place} && tar --no-same-owner -xC {place}", stdin=archive)


def _sign(release: Path, secret: Path, public: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        gpg = ("gpg", "--homedir", home, "--batch", "--quiet", "--passphrase", "")
        if secret.exists():
            run(*gpg, "--import", secret)
        else:
            run(*gpg, "--quick-generate-key", "Demo mirror <demo@example.org>", "ed25519", "sign", "never")
            run(*gpg, "--output", secret, "--export-secret-keys")
        run(*gpg, "--output", release.with_name("InRelease"), "--clearsign", release)
        run(*gpg, "--output", public, "--export")
        run("gpgconf", "--homedir", home, "--kill", "all")


def fetch(url: str, key: Path, package: str, into: Path) -> str:
    """Update from the URL and download a package, leaving this machine's own apt alone. Return what apt said."""
    for path in ("etc/apt/apt.conf.d", "etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/cache/apt"):
        (into / path).mkdir(parents=True, exist_ok=True)
    shutil.copy(key, into / "key.gpg")
    (into / "etc/apt/sources.list").write_text(f"deb [arch=amd64 signed-by={into}/key.gpg] {url} stable main\n")
    (into / "apt.conf").write_text(
        f'Dir "{into}"; APT::Architecture "amd64"; APT::Sandbox::User "root"; Acquire::http::Proxy "DIRECT";\n'
        'Acquire::Retries "0";\n'
    )
    env = {**os.environ, "APT_CONFIG": str(into / "apt.conf")}
    commands = (["apt-get", "update", "--error-on=any"], ["apt-get", "download", package])
    return "".join(
        subprocess.check_output(command, cwd=into, env=env, text=True, stderr=subprocess.STDOUT) for command in commands
    )
