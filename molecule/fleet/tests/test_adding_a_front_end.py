"""The second front-end is a bare host, which the inventory does not have yet."""

import pytest
from lab.fleet import LAN, VMS


@pytest.fixture(scope="module", autouse=True)
def _bare(fleet):
    if fleet.front2.succeeds("test -e /etc/mirror"):
        vm = fleet.front2.lab
        vm.create(vm.state["release"], VMS["front2"], vm.state["options"])
        fleet.store.play("site", mirror_allow_restart=True)


@pytest.mark.parametrize("version", ["4.2", "3"])
def test_a_host_outside_the_inventory_cannot_mount(fleet, version):
    assert fleet.front2.lab.ssh("ping -c1 10.9.0.1").returncode == 0
    done = fleet.front2.lab.ssh(
        f"timeout 60 mount -o vers={version},nolock,retry=0 10.9.0.1:/srv/mirror /mnt", check=False
    )
    assert done.returncode == 32, done.stderr


def test_an_mtu_that_the_lan_cannot_carry_is_rolled_back(fleet):
    # A bucket of 2,000 bytes passes no larger frame, as a switch without jumbo frames would not.
    fleet.front2.sh(f"tc qdisc add dev {LAN} root tbf rate 1gbit burst 2000 limit 100000")
    output = fleet.play("site", "--limit=front2", ok=False).output
    fleet.front2.sh(f"tc qdisc del dev {LAN} root")
    assert "does not come back from 10.9.0.1" in " ".join(output.split())
    assert fleet.front2.sh(f"cat /sys/class/net/{LAN}/mtu") == "1500"
    assert "mirror-network" not in fleet.front2.sh("ls /etc/systemd/system; systemctl list-timers 'mirror-*'")


def test_the_link_that_carries_ssh_is_left_alone(fleet):
    output = fleet.play("site", "--limit=front2", ok=False, network_peers="10.0.2.2").output
    assert "carries an SSH session" in " ".join(output.split())
    assert "9000" not in fleet.front2.sh("cat /sys/class/net/*/mtu")


def test_limit_builds_a_new_front_end_and_its_export(fleet):
    output = fleet.play("site", "--limit=front2", network_ring_size="max").output
    assert "10.9.0.4" in fleet.store.sh("exportfs")
    assert "front1" not in output.rpartition("PLAY RECAP")[2]
    assert fleet.front2.sh("ping -c1 -Mdo -s8972 10.9.0.1")
    # The first front-end has yet to learn that another kind of server shares its tree.
    assert "ETag" in fleet.front1.get("/index.html").headers
    fleet.play("site")
    assert "ETag" not in fleet.front1.get("/index.html").headers
