"""The playbooks of the roles' pages that need a VM, word for word."""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

# Each with a command that succeeds only once it has run.
PROOFS = {
    "raid": "grep -A1 raid5 /proc/mdstat | grep '(S)'",
    "cache_disk": "grep clean /sys/block/bcache0/bcache/state",
    "filesystem": "findmnt --types ext4 /data",
    "disk_health": "systemctl show --property=TimersCalendar mirror-self-tests.timer | grep 04:30",
    "network": "systemctl is-enabled mirror-network",
    "nfs_server": "exportfs | grep 10.0.0.0/24",
    "nfs_client": "findmnt --types nfs4 /mnt/mirror",
}


@pytest.fixture(scope="module", autouse=True)
def _bare(node):
    node.lab.create(node.lab.state["release"], {f"d{number}": "700M" for number in range(8)})
    node.sh("ip address add 10.0.0.1/24 dev $(ip route show default | cut -d' ' -f5)")


@pytest.mark.parametrize("role", PROOFS)
def test_an_example_does_its_job(node, role):
    assert not node.succeeds(PROOFS[role])
    node.example(f"roles/{role}/README.md")
    assert node.succeeds(PROOFS[role])
