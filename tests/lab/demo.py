"""`make demo`: from blank disks to a package of Debian's that apt has installed from the mirror."""

import tempfile
from pathlib import Path

from lab import apt, debian, front_page
from lab.images import SUITES, vm_image
from lab.playbook import mitogen, play
from lab.shell import PROJECT, say
from lab.vm import VM

INVENTORY = Path(__file__).with_name("demo.yml")
# The files are sparse. On a cache of a few GB, bcache keeps so few buckets free that it skips part of a fast read.
DISKS = {"d1": "512M", "d2": "515M", "d3": "513M", "d4": "511M", "ssd1": "32G"}
APT = "apt-get -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts=/etc/apt/demo"


def create(vm: VM, release: str) -> None:
    """Boot it with a small repository of our own as its upstream, for the storage scenario."""
    vm.create(release, DISKS)
    apt.publish(vm, vm_image(release).glob("*.deb"))
    apt.serve(vm)


def demo(release: str) -> None:
    vm = VM("demo")
    with tempfile.TemporaryDirectory() as scratch:
        tree, packages = _fetch_upstream(release, Path(scratch))
        say(f"Booting a Debian {release} VM with a partitioned system disk and five blank ones")
        vm.create(release, DISKS)
        apt.upload(vm, tree)
    apt.serve(vm)
    say(f"Running the site playbook with {INVENTORY.relative_to(PROJECT)}")
    env = {**mitogen(), "ANSIBLE_DEPRECATION_WARNINGS": "false"}  # Ansible warns of any outside strategy.
    # The indexes list other architectures' packages, the installer's and sources too.
    selection = {"include": [f"/{path}" for path in packages], "exclude": ["/pool/*/*/*/*"]}
    repositories = [{"name": "debian", "upstream": "rsync://127.0.0.1:8873/debian", **selection}]
    settings = {"mirror_repositories": repositories}
    if not play("mirrorsmith.node.site", [vm.inventory, INVENTORY], settings, env=env, echo=True).ok:
        raise SystemExit("The playbook failed. The VM is still up; `make demo-stop` removes it.")
    say("Waiting for the sync")
    print(vm.ssh("mirrorctl sync && mirrorctl check --deep && mirrorctl status").stdout.decode())
    _install(vm, sorted(Path(path).name.partition("_")[0] for path in packages))
    print(f"Open    {vm.url}/")
    print(f"Log in  ssh -F {vm.ssh_config.relative_to(PROJECT)} node")
    print("Stop    make demo-stop")


def _fetch_upstream(release: str, scratch: Path) -> tuple[Path, list[str]]:
    """The first small suite of which every index can be had, with its amd64 packages."""
    for name in dict.fromkeys([SUITES[release], *SUITES.values()]):
        say(f"Fetching Debian's {name}-updates through this machine's apt, to be the upstream")
        try:
            tree = scratch / name
            return tree, debian.fetch_suite("debian", f"{name}-updates", tree, lambda path: path.endswith(".deb"))
        except debian.Unavailable as error:
            say(str(error))
    raise SystemExit("No suite could be fetched whole. Check this machine's apt sources and its proxy.")


def _install(vm: VM, packages: list[str]) -> None:
    snippet = front_page.snippet(vm.url, "debian")
    say(f"Installing a package with the front page's snippet, which trusts only Debian's key:\n{snippet}")
    vm.ssh("echo 127.0.0.1 mirror.example.org >>/etc/hosts; mkdir /etc/apt/demo")
    vm.ssh("cat >/etc/apt/demo/debian.sources", stdin=snippet.encode())
    print(vm.ssh(f"{APT} update --error-on=any").stdout.decode())
    # The suite is small, and may lack what one depends on. Documentation depends on nothing.
    for package in sorted(packages, key=lambda name: not name.endswith("-doc")):
        install = f"DEBIAN_FRONTEND=noninteractive {APT} install --yes --reinstall --no-install-recommends {package}"
        if (done := vm.ssh(install, check=False)).returncode == 0 and b"mirror.example.org" in done.stdout:
            print(done.stdout.decode())
            return
    raise SystemExit(f"apt could install none of the suite's packages: {', '.join(packages) or 'it has none today'}.")
