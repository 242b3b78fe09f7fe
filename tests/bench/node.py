"""The container that a benchmark measures."""

from pathlib import Path
from typing import Any

from lab.container import Container
from lab.playbook import play


class Node(Container):
    def __init__(self) -> None:
        super().__init__("bench")

    def configure(self, *arguments: str, **settings: Any) -> None:
        """Run the real playbook."""
        built = play("mirrorsmith.node.site", [self.inventory], settings, *arguments, env={})
        if not built.ok:
            raise SystemExit(built.output)


def script(host: Container, name: str, arguments: str) -> bytes:
    """Run one of this folder's scripts on a host, and return its output."""
    return host.ssh(f"python3 - {arguments}", stdin=Path(__file__).with_name(name).read_bytes()).stdout
