"""Plan a made-up host, through the same variable lookup as a playbook."""

from ansible_collections.mirrorsmith.node.plugins.action.plan import role_variables
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.facts import Host
from ansible_collections.mirrorsmith.node.plugins.module_utils.plan.inventory import Inventory
from ansible_collections.mirrorsmith.node.plugins.module_utils.plan.node import Node

GIB = 1 << 30
DEBIAN = {"ID": "debian", "ID_LIKE": "", "VERSION_ID": "13", "PRETTY_NAME": "Debian 13"}


def host(**facts):
    usual = {"platform": DEBIAN, "fqdn": "node.test", "memory": 16 * GIB, "cores": 4, "open_files": 1_048_576}
    return Host(**{**usual, **facts})


def node(**variables):
    return member("node", {}, **variables)


def member(name, groups, hosts=None, **variables):
    """One host of a fleet. `hosts` has each host's own variables."""

    def value_of(host, key, default):
        return {**variables, **(hosts or {}).get(host, {})}.get(key, default)

    return Node(Inventory(name, groups, value_of, role_variables))


def plan(on=None, **variables):
    return node(**variables).plan(on or host())


def problem(on=None, **variables):
    (only,) = plan(on, **variables).problems
    return only


def settings(outcome):
    return {setting["key"]: setting for setting in outcome.plans["sysctl"]["settings"]}
