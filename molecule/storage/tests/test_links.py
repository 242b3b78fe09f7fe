"""A VLAN on a bond of two cards, and a link with several send queues, under Debian's own kernel."""

import json

import pytest
from lab import scenarios

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

CARDS = {"left": "52:54:00:00:01:01", "right": "52:54:00:00:01:02", "far": "52:54:00:00:01:03"}
STACK = ("left", "right", "bond0", "vlan9")
# The third card is the other end of the LAN, in a network namespace of its own.
NETWORK = """
ip link add bond0 type bond mode active-backup
ip link set left master bond0
ip link set right master bond0
ip link set bond0 up
ip link add vlan9 link bond0 up type vlan id 9
ip address add 10.8.0.1/24 dev vlan9
ip netns add far
ip link set far netns far
ip -n far link set far mtu 9000 up
ip -n far link add vlan9 link far up type vlan id 9
ip -n far address add 10.8.0.2/24 dev vlan9
ip -n far address add 10.8.0.3/24 dev vlan9
ip link add wide numtxqueues 12 numrxqueues 12 type veth peer name wide numtxqueues 12 numrxqueues 12 netns far
ip link set wide up
ip address add 10.7.0.1/24 dev wide
ip -n far link set wide up
ip -n far address add 10.7.0.2/24 dev wide
ip -n far address add 10.7.0.3/24 dev wide
truncate --size 3M /opt/file
systemd-run --unit files python3 -m http.server 8080 --directory /opt
curl --silent --retry 60 --retry-delay 1 --retry-connrefused 127.0.0.1:8080
"""
LAN = {"network_peers": "10.8.0.2", "network_mtu": 9000}
RATE = {"shaping_download_rate": "1 Mbit", "shaping_links": "vlan9 wide", "shaping_exempt": "10.8.0.3 10.7.0.3"}


@pytest.fixture(scope="module", autouse=True)
def _stacked(node):
    options = []
    for name, address in CARDS.items():
        options += ["-netdev", f"hubport,id={name},hubid=1"]
        options += ["-device", f"virtio-net-pci,netdev={name},mac={address},romfile="]
    node.lab.create(scenarios.release(), {}, options)
    names = {link["address"]: link["ifname"] for link in json.loads(node.sh("ip --json link"))}
    for name, address in CARDS.items():
        node.sh(f"ip link set {names[address]} name {name}")
    node.sh("sh -e", stdin=NETWORK.encode())


def mtus(node):
    return {int(node.sh(f"cat /sys/class/net/{link}/mtu")) for link in STACK}


def qdiscs(node, link):
    return [each["kind"] for each in json.loads(node.sh(f"tc -json qdisc show dev {link}"))]


def bytes_in_ten_seconds(node, network, client):
    curl = f"curl -s -m 10 -o /dev/null -w '%{{size_download}}' --interface {network}.{client} {network}.1:8080/file"
    return int(node.lab.ssh(f"ip netns exec far {curl}", check=False).stdout)


def test_an_mtu_that_the_lan_cannot_carry_is_taken_back_from_every_link(node):
    node.sh("ip netns exec far tc qdisc add dev far root tbf rate 1gbit burst 2000 limit 100000")
    output = node.alone("network", ok=False, **LAN).output
    node.sh("ip netns exec far tc qdisc del dev far root")
    assert "does not come back from 10.8.0.2" in " ".join(output.split())
    assert mtus(node) == {1500}


def test_the_mtu_and_the_rings_reach_the_cards_now_and_at_boot(node):
    node.alone("network", **LAN, network_ring_size=128)
    assert mtus(node) == {9000}
    assert node.succeeds("ping -c1 -w20 -Mdo -s8972 10.8.0.2")
    for card in ("left", "right"):
        assert json.loads(node.sh(f"ethtool --json --show-ring {card}"))[0]["rx"] == 128
    assert not node.alone("network", **LAN, network_ring_size=128).changed
    node.sh("ip link set bond0 mtu 1500")
    assert mtus(node) == {1500}
    node.sh("systemctl restart mirror-network")
    assert mtus(node) == {9000}


def test_a_rate_alone_paces_each_send_queue_and_spares_what_is_exempt(node):
    node.alone("shaping", **RATE)
    assert sorted(qdiscs(node, "wide")) == ["fq"] * 24 + ["mq"] + ["prio"] * 12
    assert sorted(qdiscs(node, "left")) == sorted(qdiscs(node, "right")) == ["fq", "fq", "prio"]
    assert "htb" not in node.sh("tc qdisc")
    for network in ("10.8.0", "10.7.0"):
        assert 0 < bytes_in_ten_seconds(node, network, 2) < 1.6e6
        assert bytes_in_ten_seconds(node, network, 3) == 3 << 20
    assert not node.alone("shaping", **RATE).changed


def test_a_lost_queue_is_mended_and_a_cap_takes_the_place_of_the_rate(node):
    node.sh("tc qdisc replace dev wide parent 6d73:c pfifo")
    assert node.alone("shaping", **RATE).changed
    assert qdiscs(node, "wide").count("prio") == 12
    node.alone("shaping", shaping_cap="80 Mbit", shaping_links="vlan9")
    assert "htb" in qdiscs(node, "vlan9")
    assert "qdisc prio" not in node.sh("tc qdisc")
    node.alone("shaping", **RATE)
    assert "htb" not in node.sh("tc qdisc")
    node.alone("shaping")
    assert "6d73:" not in node.sh("tc qdisc")
