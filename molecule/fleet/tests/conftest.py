from types import SimpleNamespace

import pytest
from lab import fleet as lab
from lab import scenarios
from lab.upstream import Upstream


@pytest.fixture(scope="module")
def fleet(member):
    hosts = SimpleNamespace(**{name: member(lab.vm(name)) for name in lab.VMS})
    added = f"--inventory={hosts.store.inventory.with_name('added')}"
    hosts.play = lambda playbook, *arguments, **options: hosts.store.play(playbook, added, *arguments, **options)
    hosts.fronts = [hosts.front1, hosts.front2]
    hosts.upstream = Upstream(hosts.sync.lab)
    return hosts


@pytest.fixture(scope="module")
def restore():
    """Left to both_front_ends, as the scenario's own inventory would shut the second one out."""
    return lambda: None


@pytest.fixture(scope="module")
def both_front_ends(fleet):
    if scenarios.condition("fleet") != scenarios.AS_BUILT or not fleet.front2.succeeds("test -e /etc/mirror"):
        fleet.play("site", mirror_allow_restart=True)
