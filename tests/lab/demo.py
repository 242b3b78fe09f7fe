"""`make demo`: from blank disks to a package that apt has fetched."""

import tempfile
from pathlib import Path

from lab import apt
from lab.images import vm_image
from lab.playbook import mitogen, play
from lab.shell import PROJECT, say
from lab.vm import VM

INVENTORY = Path(__file__).with_name("demo.yml")
# The files are sparse. On a cache of a few GB, bcache keeps so few buckets free that it skips part of a fast read.
DISKS = {**dict.fromkeys(("d1", "d2", "d3", "d4"), "512M"), "ssd1": "32G"}


def create(vm: VM, release: str) -> Path:
    """Boot it, with an upstream on its own loopback. Return the key that signs the upstream's repository."""
    vm.create(release, DISKS)
    key = apt.publish(vm, vm_image(release).glob("*.deb"))
    apt.serve(vm)
    return key


def demo(release: str) -> None:
    vm = VM("demo")
    say(f"Booting a Debian {release} VM with five blank disks, and a signed apt repository as its upstream")
    key = create(vm, release)
    say(f"Running the site playbook with {INVENTORY.relative_to(PROJECT)}")
    env = {**mitogen(), "ANSIBLE_DEPRECATION_WARNINGS": "false"}  # Ansible warns of any outside strategy.
    if not play("mirrorsmith.node.site", [vm.inventory, INVENTORY], {}, env=env, echo=True).ok:
        raise SystemExit("The playbook failed. The VM is still up; `make demo-stop` removes it.")
    say("Waiting for the sync")
    print(vm.ssh("mirrorctl sync && mirrorctl status").stdout.decode())
    say("Fetching a package from it with apt")
    with tempfile.TemporaryDirectory() as scratch:
        print(apt.fetch(f"{vm.url}/debian", key, "hello", Path(scratch)))
    print(f"Open    {vm.url}/")
    print(f"Log in  ssh -F {vm.ssh_config.relative_to(PROJECT)} node")
    print("Stop    make demo-stop")
