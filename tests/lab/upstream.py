"""An upstream on a lab host's own loopback, whose one package goes from version to version."""

import random
import tempfile
import threading
from pathlib import Path
from subprocess import CalledProcessError
from typing import Self

from lab import apt
from lab.host import Host
from lab.shell import run, wait_for

PACKAGE = "probe"
CONTROL = "Package: {}\nVersion: {}\nArchitecture: all\nMaintainer: Lab\nDescription: Test\n"


class Upstream:
    def __init__(self, host: Host) -> None:
        self.host, self.key = host, host.directory / "repository/key.gpg"

    def create(self) -> None:
        self.publish()
        apt.serve(self.host)

    @property
    def version(self) -> int:
        return len(list(self.host.directory.glob(f"{PACKAGE}_*.deb")))

    def publish(self) -> None:
        """Release the next version."""
        version = self.version + 1
        package = self.host.directory / f"{PACKAGE}_{version}_all.deb"
        with tempfile.TemporaryDirectory() as scratch:
            top = Path(scratch, "package")
            for directory in ("DEBIAN", "opt"):
                (top / directory).mkdir(0o755, parents=True)
            (top / "DEBIAN/control").write_text(CONTROL.format(PACKAGE, version))
            (top / "opt/probe").write_bytes(random.Random(version).randbytes(200_000))
            run("dpkg-deb", "--root-owner-group", "-Zgzip", "--build", top, package)
        apt.publish(self.host, [package])

    def installed_by(self, client: Host, url: str) -> int:
        """Have a lab host's own apt install the package from a mirror. Return the version."""
        client.ssh("cat >/usr/share/keyrings/lab.gpg", stdin=self.key.read_bytes())
        source = f"deb [arch=amd64 signed-by=/usr/share/keyrings/lab.gpg] {url}/debian stable main"
        get = "apt-get -qq -o Dir::Etc::SourceList=/tmp/lab.list -o Dir::Etc::SourceParts=-"
        get += " -o Dir::State::Lists=/tmp/lists"
        client.ssh(
            f"echo '{source}' >/tmp/lab.list; rm -rf /tmp/lists; mkdir -p /tmp/lists/partial; dpkg --purge {PACKAGE}"
        )
        client.ssh(f"export no_proxy='*'; {get} update --error-on=any && {get} install {PACKAGE} && apt-get clean")
        return int(client.ssh(f"dpkg-query --show --showformat='${{Version}}' {PACKAGE}").stdout)


class AptLoop:
    """A real apt that updates and downloads, round after round, and never retries."""

    def __init__(self, upstream: Upstream, url: str) -> None:
        self.key, self.url = upstream.key.read_bytes(), f"{url}/debian"
        self.versions: list[int] = []
        self.errors: list[str] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()

    def wait_for(self, version: int) -> None:
        wait_for(lambda: self.errors or version in self.versions, f"apt to get version {version} from {self.url}")

    def _run(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            key, home = Path(scratch, "key.gpg"), Path(scratch, "apt")
            key.write_bytes(self.key)
            while not self._stop.wait(0.3):
                try:
                    apt.fetch(self.url, key, PACKAGE, home)
                except CalledProcessError as error:
                    self.errors.append(error.output)
                for package in home.glob("*.deb"):
                    self.versions.append(int(package.name.split("_")[1]))
                    package.unlink()
