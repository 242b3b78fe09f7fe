import re

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs import week
from planning import host, member, plan, problem

ON = {"mirror_firewall": "yes"}


def test_only_monitoring_is_on_unasked_and_on_loopback():
    plans = plan().plans
    assert [role for role in ("firewall", "shaping", "hotlink", "monitoring") if plans[role]["needed"]] == [
        "monitoring"
    ]
    assert plans["monitoring"]["metrics"]["listen"] == "127.0.0.1:9100"


def test_the_firewall_opens_the_protocols_and_where_sshd_listens():
    on = host(listeners={"sshd": [2200]}, web_ports=[8081])
    rules = plan(
        on, **ON, mirror_protocols="http ftp", lighttpd_http_port=8080, firewall_open_ports="61990-62010 53/UDP"
    )
    rules = rules.plans["firewall"]
    assert (rules["ssh"], rules["tcp"], rules["udp"]) == ("{ 2200 }", "{ 21, 8080, 8081, 61000-62010 }", "{ 53 }")


def test_the_storage_lan_is_trusted_and_never_shaped():
    groups = {"mirror_storage": ["store"], "mirror_frontends": ["front"]}
    hosts = {"store": {"ansible_host": "10.0.0.1"}, "front": {"ansible_host": "10.0.0.2"}}
    store, front = (member(name, groups, hosts, **ON, shaping_cap="1 Gbit").plan(host()).plans for name in hosts)
    assert (store["firewall"]["trusted"], store["firewall"]["tcp"]) == ({"ip": "{ 10.0.0.2/32 }"}, "")
    assert front["shaping"]["exempt"] == {"ip": "{ 10.0.0.1/32 }"}
    assert not store["shaping"]["wanted"]


def test_networks_as_people_type_them():
    blocked = plan(**ON, firewall_blocked="10.0.0.7/8, 10.1.1.1\r\n[2001:DB8::1]").plans["firewall"]["blocked"]
    assert blocked == {"ip": "{ 10.0.0.0/8 }", "ip6": "{ 2001:db8::1/128 }"}


@pytest.mark.parametrize(
    ("typed", "moments"),
    [
        ("Sun 23:30-0:30", ["Mon 00:00", "Mon 00:30", "Sun 23:30"]),
        (["sat, Sunday 2:00 - 24:00", "Sun 00:00-02:00"], ["Mon 00:00", "Sat 02:00"]),
        (
            "Sun-Mon 03:00-04:00, tues 01:00 to 02:00",
            ["Mon 03:00", "Mon 04:00", "Tue 01:00", "Tue 02:00", "Sun 03:00", "Sun 04:00"],
        ),
    ],
)
def test_windows_of_the_week(typed, moments):
    assert week.calendars(week.windows(typed)) == moments


@pytest.mark.parametrize(
    ("window", "month", "warns"),
    [
        ("03:00-04:12", (36, 30), False),
        ("03:00-04:13", (36.5, 30), True),
        ("Sun 00:00-08:00", (40, 29), True),  # An average month has 34.8 such hours.
    ],
)
def test_the_plan_weighs_the_schedule_against_the_free_5_percent(window, month, warns):
    assert week.worst_month(week.windows(window)) == month
    warnings = plan(shaping_cap="1 Gbit", shaping_uncapped=window).warnings
    assert any("past the free 5%" in warning for warning in warnings) == warns


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("firewall_blocked", "10.0.0.1 } accept", "not an address"),
        ("firewall_exempt", "campus.example.org", "not an address"),
        ("firewall_open_ports", "90-80", "123/udp"),
        ("firewall_daily_quota", 500, "with its unit"),
        ("firewall_over_quota_rate", "0", "at least 32"),
        ("shaping_cap", 100, "with its unit"),
        ("shaping_cap", "1 kbit", "from 1 Mbit"),
        ("shaping_uncapped", "Mo 1-2", "Mon-Fri"),
        ("shaping_links", "eth0;reboot", "names of links"),
        ("mirror_hotlink_replacement", '/a"b', "path of a URL"),
        ("hotlink_allowed_sites", "a.example/page", "host name"),
        ("hotlink_threshold", 0, "every link"),
        ("monitoring_port", 80, "Use another"),
        ("monitoring_disabled_services", "ssh", "way in"),
        ("monitoring_stale_after_by_repository", {"debain": "1d"}, "names of repositories"),
    ],
)
def test_bad_input_is_named_with_its_fix(name, value, fix):
    said = problem(**ON, **{name: value})
    assert said.startswith(f"{name} is {value!r}.")
    assert fix in said


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("path", "/"),
        ("path", "/.mirror"),
        ("backend", "https://app"),
        ("backend", 'a"b'),
        ("root", "/etc"),
        ("root", ""),
    ],
)
def test_a_bad_offload_entry_is_named(key, value):
    entry = {"path": "/dl", "backend": "http://127.0.0.1:8000", "root": "/srv/private", key: value}
    assert problem(mirror_offload=[entry]).startswith(f"mirror_offload[0].{key} is")


@pytest.mark.parametrize(
    ("backend", "address", "url"),
    [("localhost:8000", "127.0.0.1", "http://127.0.0.1:8000/dl/"), ("http://[::1]/app", "::1", "http://[::1]:80/app/")],
)
def test_an_applications_address_is_given_as_each_server_takes_it(backend, address, url):
    entry = {"path": "dl", "backend": backend, "root": "/srv/private"}
    (planned,) = plan(mirror_offload=[entry]).plans["web"]["offload"]
    assert (planned["host"], planned["url"]) == (address, url)


@pytest.mark.parametrize(
    ("names", "warned"),
    [
        ({"node": "m.example", "edge": "M.example.", "other": "o.example"}, {"node": "edge", "edge": "node"}),
        ({"node": "m.example", "edge": "e.example", "other": "m.example"}, {"node": "other", "other": "node"}),
        ({"node": "m.example", "edge": "e.example", "other": None}, {}),
    ],
)
def test_acme_warns_on_each_host_that_shares_a_name(names, warned):
    groups = {"mirror_nodes": ["node", "other"], "mirror_edges": ["edge"]}
    hosts = {each: {"mirror_name": name} for each, name in names.items()}
    https = {"mirror_protocols": "http https", "tls_acme_email": "a@example.org"}
    said = {each: " ".join(member(each, groups, hosts, **https).plan(host()).warnings) for each in hosts}
    assert {each: found[1] for each in hosts if (found := re.search(r"ACME .* not to (.*?) too", said[each]))} == warned


@pytest.mark.parametrize(("root", "warnings"), [("/mnt/tree", 1), ("/media/tree", 1), ("/srv/mnt", 0)])
def test_a_tree_that_the_hosts_own_exporter_leaves_out_is_named(root, warnings):
    said = plan(host(foreign_ports=[9100]), mirror_root=root).warnings
    assert sum(f"leaves out {root}" in each for each in said) == warnings
