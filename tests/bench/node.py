"""The containers that benchmarks measure."""

import json
import shlex
import subprocess
from functools import cached_property
from pathlib import Path
from typing import Any

from lab import releases
from lab.container import Container
from lab.playbook import play
from lab.shell import PROJECT

HERE = Path(__file__).parent
LIBRARY = "/opt/bench/ansible_collections/mirrorsmith/node"


class Node(Container):
    commit = ""  # of an earlier release, to build it with

    def __init__(self, name: str = "bench") -> None:
        super().__init__(name)

    def configure(self, *arguments: str, **settings: Any) -> None:
        """Run the real playbook."""
        site([self.inventory], settings, *arguments, env=self._release)

    @cached_property
    def _release(self) -> dict[str, str]:
        return releases.install(self.commit, self.inventory.with_name("release")) if self.commit else {}


def site(inventories: list[Path], settings: dict[str, Any], *arguments: str, env: dict[str, str] | None = None) -> str:
    built = play("mirrorsmith.node.site", inventories, settings, *arguments, env=env or {})
    if not built.ok:
        raise SystemExit(built.output)
    return built.output


def script(host: Container, name: str, arguments: str) -> bytes:
    """Run one of this folder's scripts on a host, and return its output."""
    return host.ssh(f"PYTHONPATH=/opt/bench python3 - {arguments}", stdin=(HERE / name).read_bytes()).stdout


def equip(host: Container) -> None:
    """Give it the benchmark role's load generators, which inside.py drives."""
    archive = subprocess.run(["tar", "-c", "plugins/module_utils"], cwd=PROJECT, check=True, capture_output=True)
    host.ssh(f"mkdir -p {LIBRARY} && tar -xC {LIBRARY}", stdin=archive.stdout)
    host.ssh("mkdir -p /opt/bench/bench && cat >/opt/bench/bench/pulls.py", stdin=(HERE / "pulls.py").read_bytes())


def inside(host: Container, work: str, **arguments: Any) -> Any:
    return json.loads(script(host, "inside.py", f"{work} {shlex.quote(json.dumps(arguments))}"))


def add_distance(host: Container, milliseconds: int) -> None:
    """It then reaches itself at distance.FAR after that round trip."""
    host.ssh("cat >/opt/distance.py", stdin=(HERE / "distance.py").read_bytes())
    host.ssh(f"ip link set lo mtu 1500 && systemd-run python3 /opt/distance.py {milliseconds}")
