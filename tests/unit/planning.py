"""Plan a made-up host."""

from ansible_collections.mirrorsmith.node.plugins.module_utils.host.facts import Host
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.roles import SETTINGS
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.node.plan import Node
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.site.inventory import Inventory
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.site.site import Site

GIB = 1 << 30
DEBIAN = {"ID": "debian", "ID_LIKE": "", "VERSION_ID": "13", "PRETTY_NAME": "Debian 13"}


def host(**facts):
    usual = {"platform": DEBIAN, "fqdn": "node.test", "memory": 16 * GIB, "cores": 4, "open_files": 1_048_576}
    return Host(**{**usual, **facts})


def node(**variables):
    return member("node", {}, **variables)


def inventory(groups, hosts=None, **variables):
    """`hosts` has each host's own variables."""

    def value_of(host, key):
        default = SETTINGS[key].default if key in SETTINGS and not SETTINGS[key].follows else None
        return {**variables, **(hosts or {}).get(host, {})}.get(key, default)

    return Inventory(groups, value_of)


def member(name, groups, hosts=None, **variables):
    """One host of a fleet."""
    return Node(Site(inventory(groups, hosts, **variables), name))


def alone(role, on=None, groups=None, **variables):
    """One role in someone else's playbook."""
    return Node(Site(inventory(groups or {}, **variables), "node", role), role).plan(on or host())


def plan(on=None, **variables):
    planned = node(**variables)
    planned.ask()
    return planned.plan(on or host())


def problem(on=None, **variables):
    (only,) = plan(on, **variables).problems
    return only


def settings(outcome):
    return {setting["key"]: setting for setting in outcome.plans["sysctl"]["settings"]}
