"""Each scenario's hosts, and what the tests have done to them."""

import os
from pathlib import Path

from lab import arrays, container, demo, fleet, galaxy, outside, peer
from lab.container import Container
from lab.host import Host
from lab.installer import machine
from lab.shell import PROJECT, STATE, run
from lab.upstream import Upstream
from lab.vm import VM

# These run someone else's playbook, with the collection from its tarball.
FROM_TARBALL = ("default", "stranger")
STRANGERS_DISKS = {**dict.fromkeys(("d1", "d2", "e1", "e2"), "128M"), "ssd1": "1G"}
AS_BUILT, CHANGED, SPOILED = "", "changed", "spoiled"


def release() -> str:
    return os.environ.get("MIRROR_RELEASE") or "13"


def host(name: str) -> Host:
    """The scenario's one host, or its first."""
    if name == "fleet":
        return fleet.vm("store")
    if name == "edge":
        return fleet.container("origin")
    if name == "installer":
        return machine.Machine(name)
    return Container(name) if name in container.NAMES else VM(name)


def home(name: str) -> Path:
    """Where the tarball is installed."""
    return STATE / f"{name}-home"


def condition(name: str) -> str:
    """CHANGED is put right by the scenario's playbook, and SPOILED only by new hosts."""
    file = STATE / f"{name}.condition"
    if not host(name).ssh_config.exists():
        return SPOILED
    return file.read_text() if file.exists() else AS_BUILT


def set_condition(name: str, now: str) -> None:
    STATE.mkdir(exist_ok=True)
    (STATE / f"{name}.condition").write_text(now)


def create(name: str) -> None:
    run(PROJECT / "tests/lab/install-tools", "vm", "docker")
    destroy(name)
    if name in FROM_TARBALL:
        galaxy.install_tarball(home(name))
    if name in ("web", "default"):
        Container(name).create(release(), user="admin")
    elif name == "sync":
        Container(name).create(release())
        peer.Peer().create_for(Container(name))
    elif name == "traffic":
        Container(name).create(release(), options=[*outside.NET_ADMIN, "--volume=/mnt/disk", "--volume=/media/disk"])
        outside.Outside(name).create_for(Container(name))
        Container(name).certify("/usr/local/etc/node.pem", algorithm="ed25519")
        Container(name).ssh("apt-get install -qq --no-install-recommends rsync")
        Upstream(Container(name)).create()
    elif name == "storage":
        demo.create(VM(name), release())
    elif name == "installer":
        machine.Machine(name).create("13", machine.DISKS)
    elif name == "fleet":
        fleet.create_vms(release())
    elif name == "edge":
        fleet.create_containers(release())
    else:
        VM(name).create(release(), STRANGERS_DISKS if name == "stranger" else arrays.DISKS)
    set_condition(name, AS_BUILT)


def destroy(name: str) -> None:
    others: dict[str, list[Host]] = {
        "sync": [peer.Peer()],
        "fleet": [fleet.vm(member) for member in fleet.VMS],
        "edge": [fleet.container(member) for member in fleet.CONTAINERS],
        **{each: [outside.Outside(each)] for each in ("traffic", "bench", "storage")},
    }
    for each in (host(name), *others.get(name, [])):
        each.destroy()
