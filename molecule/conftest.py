"""Fixtures for every scenario. Each test file finds the hosts as the scenario's playbook leaves them.

If there are none, or an earlier file spoiled them, they are built. So `pytest FILE` needs no Molecule.
"""

import pytest
import testinfra
from lab import scenarios
from lab.node import Node


def pytest_collection_modifyitems(items):
    """Any order works. This one builds the fewest hosts."""
    items.sort(key=lambda item: [bool(item.get_closest_marker(name)) for name in ("builds_own_host", "spoils_hosts")])


@pytest.fixture(scope="module")
def scenario(request):
    return request.path.parents[1].name


@pytest.fixture(scope="module")
def restore(scenario):
    """Undoes what earlier tests set. A scenario may have its own."""
    node = Node(scenario)
    return lambda: node.play(node.own_playbook, mirror_allow_restart=True)


@pytest.fixture(scope="module", autouse=True)
def hosts_ready(request, scenario, restore):
    builds_own = request.node.get_closest_marker("builds_own_host")
    if builds_own:
        if not scenarios.host(scenario).ssh_config.exists():
            scenarios.create(scenario)
    elif scenarios.condition(scenario) == scenarios.SPOILED:
        scenarios.create(scenario)
        scenarios.set_condition(scenario, scenarios.CHANGED)
        Node(scenario).play(Node(scenario).own_playbook)
    elif scenarios.condition(scenario) == scenarios.CHANGED:
        restore()
    if builds_own or request.node.get_closest_marker("spoils_hosts"):
        scenarios.set_condition(scenario, scenarios.SPOILED)


@pytest.fixture(scope="module")
def node(scenario, hosts_ready):
    return Node(scenario)


@pytest.fixture(scope="module")
def member(scenario, hosts_ready):
    """Makes a Node of one host, in a scenario that has several."""
    return lambda lab: Node(scenario, lab)


@pytest.fixture(scope="module")
def host(node):
    return testinfra.get_host("ssh://node", ssh_config=str(node.lab.ssh_config), controlpersist=0)
