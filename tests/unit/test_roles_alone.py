"""A role in someone else's playbook: it assumes no whole node, and a second use undoes nothing."""

import pytest
import yaml
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.roles import ROLES
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.node.plan import PLANNED_ROLES, Node
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.node.uses import Uses
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.site.site import Site
from lab.shell import PROJECT
from planning import alone, host, inventory

THEIRS = {"mirror_web_server": "caddy", "mirror_repositories": "x", "mirror_volumes": 7, "sync_root": True}


@pytest.mark.parametrize("role", ["sysctl", "limits"])
def test_tuning_needs_no_systemd_and_none_of_the_mirrors_settings_and_says_what_it_skipped(role):
    outcome = alone(role, host(systemd=False, container=True), **THEIRS, mirror_protocols="gopher")
    (skipped,) = outcome.warnings
    assert outcome.problems == []
    assert ("vm.swappiness" if role == "sysctl" else "no service") in skipped


@pytest.mark.parametrize("role", ["raid", "filesystem", "cache_disk"])
def test_a_volume_may_be_anywhere(role):
    outcome = alone(role, host(surveyed=True), **{f"{role}_volumes": [{"path": "/data", "disks": "sdb sdc"}]})
    assert (outcome.problems, outcome.warnings) == ([], [])
    assert [each["path"] for each in outcome.plans[role]["request"]["volumes"]] == ["/data"]


def test_another_roles_tree_is_not_this_ones():
    assert alone("lighttpd", nfs_server_root="/data", sync_root="/other").plans["web"]["root"] == "/srv/mirror"


def test_the_firewall_opens_the_port_that_the_servers_own_variable_gives():
    assert alone("firewall", mirror_firewall=True, lighttpd_http_port=8080).plans["firewall"]["tcp"] == "{ 8080 }"


def test_nfs_takes_networks_and_names():
    readers = "10.0.1.0/24, 10.0.0.2/24, Web1, *.example.org, fd00::/64"
    on = host(host_names={"web1": "web1.example.org", "typo": ""})
    outcome = alone("nfs_server", on, nfs_server_address="10.0.0.1", nfs_server_readers=readers)
    clients = ["10.0.1.0/24", "10.0.0.2", "web1.example.org", "*.example.org", "fd00::/64"]
    assert (outcome.problems, list(outcome.plans["nfs_server"]["exports"])) == ([], clients)
    (said,) = alone("nfs_server", on, nfs_server_address="10.0.0.1", nfs_server_writers="typo").problems
    assert said.startswith("nfs_server_writers is 'typo'. This host finds no address")


@pytest.fixture
def use(tmp_path):
    def run(role, on=None, **variables):
        node = Node(Site(inventory({}, **variables), "node", role), role)
        uses = Uses(tmp_path, "node", node.planners[0])
        outcome = node.plan(on or host())
        (plan,) = outcome.plans.values()
        if not (problems := outcome.problems + uses.problems()):
            uses.add(plan)
        return plan, problems

    return run


@pytest.mark.parametrize(
    ("role", "name", "first", "second"),
    [
        ("lighttpd", "lighttpd_http_port", 80, 8080),
        ("apache", "apache_root", "/srv/a", "/srv/b"),
        ("sysctl", "sysctl_overrides", {"vm.swappiness": 1}, {"vm.dirty_ratio": 9}),
        ("nfs_client", "nfs_client_server", "10.0.0.1", "10.0.0.2"),
        ("rsyncd", "rsyncd_port", 873, 8873),
    ],
)
def test_a_second_use_that_would_undo_the_first_is_refused_with_both_values(use, role, name, first, second):
    assert use(role, **{name: first})[1] == use(role, **{name: first})[1] == []
    (said,) = use(role, **{name: second})[1]
    assert said.startswith(
        f"{name} is {second!r}, but the {role} role has already run on this host, when {name} is {first!r}."
    )


def test_one_server_does_not_take_anothers_place_in_one_run(use):
    use("lighttpd")
    assert "would take its place" in use("apache", apache_http_port=8080)[1][0]


def test_a_second_volume_is_a_second_use_that_holds(use):
    for path, disk in (("/a", "sdb"), ("/b", "sdc")):
        assert use("filesystem", filesystem_volumes=[{"path": path, "disks": disk}])[1] == []


def test_limits_hold_side_by_side_unless_they_give_one_login_two_values(use):
    alice, _none = use("limits", limits_logins="alice", limits_open_files=8192)
    bob, problems = use("limits", limits_logins="bob", limits_units="rsync")
    assert (problems, alice["file"] < bob["file"], bob["units"]) == ([], True, ["rsync.service"])
    assert "gave other limits to alice" in use("limits", limits_logins="carol alice")[1][0]


def test_every_planner_copes_with_no_variables():
    refused = {role for role in PLANNED_ROLES if alone(role, host(addresses=["192.0.2.1"])).problems}
    assert refused == {"benchmark", "edge", "nfs_client", "tls"}  # Each needs one that has no default.


@pytest.mark.parametrize("role", sorted(ROLES.keys() - {"mirror"}))
def test_ansibles_own_check_takes_all_that_we_do(role):
    """Its own variables and the site's: empty, at its default, or as INI would give it."""
    spec = yaml.safe_load((PROJECT / "roles" / role / "meta/argument_specs.yml").read_text())["argument_specs"]["main"]
    for form in (lambda _usual: None, lambda _usual: "", lambda usual: usual, str, lambda _usual: [50, 0]):
        given = {each.name: form(each.default) for each in ROLES[role].settings + ROLES["mirror"].settings}
        assert ArgumentSpecValidator(spec["options"]).validate(given).error_messages == []
