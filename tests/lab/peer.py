"""The rest of the world, for a node that syncs: its upstream, its clients and an ACME server."""

from pathlib import Path

from lab.container import Container
from lab.images import PEER

RELEASE = "12"  # The older rsync and clients, whichever release the node has.
SCRIPTS = Path(__file__).with_name("peer-scripts")


class Peer(Container):
    host_name = "upstream.test"
    packages = PEER

    def __init__(self) -> None:
        super().__init__("peer")

    def create_for(self, node: Container) -> None:
        self.create(RELEASE)
        for script in SCRIPTS.iterdir():
            self.ssh(f"install /dev/stdin /usr/local/bin/{script.name}", stdin=script.read_bytes())
        self.ssh("set-up && publish 1")
        self.introduce(node)

    def introduce(self, node: Container) -> None:
        self.ssh(f"echo {node.state['address']} node.test >>/etc/hosts")
        node.ssh(f"echo {self.state['address']} upstream.test >>/etc/hosts")
        node.ssh("tar -xC /usr/local", stdin=self.ssh("tar -cC /etc lab/ca.crt lab/node.crt lab/node.key").stdout)
