"""The hosts of the scenarios that have several."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from lab import upstream
from lab.container import Container
from lab.images import vm_image
from lab.vm import VM, free_port

# Each with its disks. On the storage LAN, the first is 10.9.0.1.
VMS = {"store": {"d1": "2G", "d2": "1G"}, "sync": {}, "front1": {"ssd1": "1G"}, "front2": {"ssd1": "1G"}}
LAN = "$(ls /sys/class/net/*/address | xargs grep -l 52:54:00:00:00 | cut -d/ -f5)"  # its link, to a guest's shell
CONTAINERS = ("origin", "edge")


def vm(name: str) -> VM:
    return VM(f"fleet-{name}")


def container(name: str) -> Container:
    return Container(f"edge-{name}")


def create_vms(release: str, names: Sequence[str] = tuple(VMS)) -> None:
    """The first guest's QEMU is the LAN's hub. Its cables are UDP on loopback, so either end can reboot."""
    vm_image(release)
    hub, *spokes = names
    options = {name: ["-device", _card(number)] for number, name in enumerate(VMS, 1)}
    options[hub] += ["-netdev", "hubport,id=lan,hubid=0"]
    for name in spokes:
        near, far = (f"127.0.0.1:{free_port()}" for _ in range(2))
        options[name] += ["-netdev", f"socket,id=lan,udp={far},localaddr={near}"]
        options[hub] += ["-netdev", f"socket,id={name},udp={near},localaddr={far}"]
        options[hub] += ["-netdev", f"hubport,id=to-{name},hubid=0,netdev={name}"]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: vm(name).create(release, VMS[name], options[name]), names))
    upstream.Upstream(vm("sync" if "sync" in names else hub)).create()


def nfs_calls(front: VM) -> int:
    """How many it has made since it booted."""
    return int(front.sh("grep ^rpc /proc/net/rpc/nfs").split()[1])


def create_containers(release: str) -> None:
    for name in CONTAINERS:
        container(name).create(release)
    container("origin").ssh("apt-get update -qq && apt-get install -qq --no-install-recommends rsync")
    upstream.Upstream(container("origin")).create()


def _card(number: int) -> str:
    return f"virtio-net-pci,netdev=lan,mac=52:54:00:00:00:0{number},romfile="
