"""The lab's commands, for the Makefile and for Molecule."""

import argparse
import os

from lab import container, demo, fleet, images, layouts, outside, peer
from lab.container import Container
from lab.upstream import Upstream
from lab.vm import VM


def create(name: str, release: str) -> None:
    if name == "web":
        Container(name).create(release, user="admin")
    elif name == "sync":
        Container(name).create(release)
        peer.Peer().create_for(Container(name))
    elif name == "traffic":
        Container(name).create(release, options=outside.NET_ADMIN)
        outside.Outside(name).create_for(Container(name))
        Container(name).certify("/usr/local/etc/node.pem", algorithm="ed25519")
        Container(name).ssh("apt-get install -qq --no-install-recommends rsync")
        Upstream(Container(name)).create()
    elif name == "storage":
        demo.create(VM(name), release)
    elif name == "fleet":
        fleet.create_vms(release)
    elif name == "edge":
        fleet.create_containers(release)
    else:
        VM(name).create(release, layouts.DISKS)


def destroy(name: str) -> None:
    (Container if name in container.NAMES else VM)(name).destroy()
    if name == "sync":
        peer.Peer().destroy()
    elif name in ("traffic", "bench", "storage"):
        outside.Outside(name).destroy()
    elif name == "fleet":
        for member in fleet.VMS:
            fleet.vm(member).destroy()
    elif name == "edge":
        for member in fleet.CONTAINERS:
            fleet.container(member).destroy()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab", description=__doc__)
    parser.add_argument("command", choices=("create", "destroy", "demo", "images"))
    parser.add_argument("name", nargs="?", default="demo", help="a scenario, demo or bench")
    arguments = parser.parse_args()
    release = os.environ.get("MIRROR_RELEASE", "13")
    if arguments.command == "demo":
        demo.demo(release)
    elif arguments.command == "images":
        images.container_image(peer.RELEASE, images.PEER)
        images.container_image(outside.RELEASE, images.OUTSIDE)
        for each in images.SUITES:
            images.container_image(each)
            images.vm_image(each)
    elif arguments.command == "destroy":
        destroy(arguments.name)
    else:
        create(arguments.name, release)


if __name__ == "__main__":
    main()
