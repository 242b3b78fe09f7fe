"""From a 1 GiB VM to a 1 TiB server, the coupled numbers agree, fit their fields and fit in RAM."""

import re

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.facts import from_shell_facts
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.node import report
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.common import capacity
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.common.tuning import tuning
from hypothesis import given
from hypothesis import strategies as st
from planning import GIB, alone, host, node, plan, problem, settings

HTTPS = {"mirror_protocols": "http, https", "tls_acme_email": "a@example.org"}
UNSENT = "net.ipv4.tcp_notsent_lowat"
SERVERS = [
    {"mirror_web_server": "lighttpd"},
    {"mirror_web_server": "lighttpd", "mirror_sendfile": False},
    {"mirror_web_server": "apache", "mirror_sendfile": False},
    {"mirror_web_server": "apache", **HTTPS},
    {"mirror_web_server": "lighttpd", **HTTPS},
    *({"mirror_web_server": "nginx", **more} for more in ({}, HTTPS)),
    *({"mirror_web_server": "apache", "apache_mpm": mpm} for mpm in ("event", "worker", "prefork")),
]
hosts = st.builds(
    host,
    memory=st.integers(900 << 20, 1024 * GIB) | st.sampled_from([GIB << shift for shift in range(11)]),
    cores=st.integers(1, 256),
    slowness=st.sampled_from([{}, {"/srv/mirror": "spindles"}]),
    open_files=st.sampled_from([4096, 20_000, 524_288, 1_073_741_816]),
)


def check_coupling(on, outcome, server):
    web, kernel = outcome.plans["web"], settings(outcome)
    connections = capacity.connections(web["downloads"])
    assert connections * capacity.KERNEL_COST < on.memory
    assert int(kernel["net.ipv4.tcp_mem"]["value"].split()[1]) * 4096 >= web["downloads"] * capacity.KERNEL_COST
    assert web["backlog"] <= int(kernel["net.core.somaxconn"]["value"]) <= 65535
    assert web["open_files"] == outcome.plans["limits"]["open_files"] <= on.open_files
    if server == "lighttpd":
        assert len(web["workers"]) << 20 <= on.memory
        assert web["max_connections"] * len(web["workers"]) >= connections
        assert web["max_connections"] * 3 <= web["max_fds"] <= min(65535, web["open_files"])
    elif server == "nginx":
        assert web["worker_connections"] * web["worker_processes"] >= 2 * connections
        assert web["worker_connections"] * 2 < web["open_files"]
        assert connections <= web["slots"] * 16 ** web["digits"]
        assert web["slots"] <= 65535
        assert web["threads"] * web["worker_processes"] < outcome.plans["limits"]["tasks"]
    else:
        assert web["max_workers"] * web["factor"] >= connections
        assert web["server_limit"] * web["threads"] >= 2 * web["max_workers"]
        assert web["server_limit"] <= (200_000 if web["mpm"] == "prefork" else 20_000)
        assert web["max_workers"] < outcome.plans["limits"]["tasks"]


@given(hosts, st.sampled_from(SERVERS))
def test_the_default_target_always_fits(on, server):
    outcome = plan(on, **server)
    assert not outcome.problems
    check_coupling(on, outcome, server["mirror_web_server"])


@given(hosts, st.sampled_from(SERVERS), st.integers(1, 2_000_000))
def test_a_target_is_met_or_the_refusal_names_one_that_can_be(on, server, downloads):
    outcome = plan(on, mirror_downloads=downloads, **server)
    if outcome.problems:
        offers = re.findall(r"(?:can carry|processes for) ([\d,]+)", " ".join(outcome.problems))
        downloads = min(int(offer.replace(",", "")) for offer in offers)
        outcome = plan(on, mirror_downloads=downloads, **server)
    assert not outcome.problems
    assert outcome.plans["web"]["downloads"] == downloads
    check_coupling(on, outcome, server["mirror_web_server"])


overrides = st.fixed_dictionaries(
    {},
    optional={
        "mirror_downloads": st.integers(1, 300_000),
        "mirror_open_files": st.integers(4096, 1_048_576),
        "mirror_slow_storage": st.booleans(),
        "lighttpd_processes": st.integers(1, 2000),
        "apache_processes": st.integers(1, 2000),
        "apache_threads": st.integers(2, 2000),
        "nginx_processes": st.integers(1, 2000),
        "nginx_threads": st.integers(1, 2000),
    },
)


@given(hosts, st.sampled_from(SERVERS), overrides)
def test_the_numbers_agree_with_any_of_the_operators_own_that_are_accepted(on, server, own):
    outcome = plan(on, **server, **own)
    if outcome.problems:
        assert all(re.match(r"(mirror|lighttpd|apache|nginx)_\w+ is ", each) for each in outcome.problems)
    else:
        check_coupling(on, outcome, server["mirror_web_server"])


@pytest.mark.parametrize(("gib", "downloads"), [(1, 4000), (8, 32_000), (1024, 100_000)])
def test_the_default_follows_the_ram(gib, downloads):
    assert plan(host(memory=gib * GIB)).plans["web"]["downloads"] == downloads


def test_a_small_host_says_what_it_can_carry():
    assert "With 1 GiB, this host can carry 11,037 downloads" in problem(host(memory=GIB), mirror_downloads="100k")


def test_every_value_is_printed_with_a_reason():
    planned = node()
    planned.plan(host())
    rows = [line for line in report.plan_lines(planned, host()) if line.startswith("  ")]
    assert len(rows) > 30
    assert all(re.fullmatch(r"  \S.* = \S.* # \S.+", row) for row in rows)


def test_a_few_pages_of_ram_between_boots_do_not_change_the_plan():
    text = 'ID=debian\nMemTotal:  {} kB\nMax open files   1024   4096   files\nCORES=2\nFQDN=a\nPRETTY_NAME="A b"\n'
    assert from_shell_facts(text.format(16_303_428)) == from_shell_facts(text.format(16_303_396))


@pytest.mark.parametrize(("memory", "instances"), [(512 * GIB, 256), (2 * GIB, 64)])
def test_lighttpd_has_a_process_for_each_core_that_the_ram_allows(memory, instances):
    assert len(plan(host(cores=256, memory=memory)).plans["web"]["workers"]) == instances


def test_a_containers_ceiling_on_tasks_is_kept():
    assert plan(host(container=True, most_tasks=5000)).plans["limits"]["tasks"] == 5000


@pytest.mark.parametrize(
    ("found", "said", "instances", "threads"),
    [
        ("", None, 4, 256),
        ("spindles", None, 16, 512),
        ("NFS", "", 16, 512),
        ("spindles", "no", 4, 256),
        ("", True, 16, 512),
    ],
)
def test_reads_that_wait_get_more_workers(found, said, instances, threads):
    on, asked = host(slowness={"/srv/mirror": found}), {"mirror_slow_storage": said, "mirror_downloads": 5000}
    assert len(plan(on, **asked).plans["web"]["workers"]) == instances
    assert plan(on, mirror_web_server="apache", **asked).plans["web"]["max_workers"] == threads


def test_apache_is_held_to_what_it_was_measured_to_carry_over_https():
    asked = {"mirror_web_server": "apache", "mirror_downloads": 50_000, **HTTPS}
    assert "at 332 KiB a connection" in problem(**asked)
    (warning,) = plan(host(memory=64 * GIB, cores=2), **asked).warnings
    assert "14,000 HTTPS downloads for each core, and this host has 2. To carry 50,000 of them, it needs 4" in warning
    assert not plan(host(memory=64 * GIB, cores=4), **asked).warnings


def test_the_default_is_within_preforks_limit():
    outcome = plan(host(memory=512 * GIB), mirror_web_server="apache", apache_mpm="prefork")
    assert (outcome.plans["web"]["downloads"], outcome.problems) == (80_000, [])


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ({"lighttpd_processes": 1500}, "lighttpd_processes is 1500. That makes 1,500 processes of 1 MiB each"),
        (
            {"mirror_web_server": "apache", "apache_processes": 90, "apache_threads": 80},
            "apache_threads is 80. That makes 7,200 threads of 148 KiB each, and the RAM holds 7,084.",
        ),
    ],
)
def test_more_workers_than_the_ram_holds_are_refused(own, said):
    assert problem(host(memory=GIB), **own).startswith(said)


@pytest.mark.parametrize(("slowness", "threads"), [({}, 0), ({"/srv/mirror": "spindles"}, 128)])
def test_nginx_has_threads_only_where_a_read_waits(slowness, threads):
    assert plan(host(cores=4, slowness=slowness), mirror_web_server="nginx").plans["web"]["threads"] == threads


@pytest.mark.parametrize("server", SERVERS[:8])
def test_the_plan_says_when_the_cores_are_too_few(server):
    asked = {"mirror_downloads": "300k", **server}
    (warning,) = plan(host(memory=512 * GIB, cores=1), **asked).warnings
    assert "this host has 1. To carry 300,000" in warning
    cores = int(re.findall(r"it needs (\d+) cores", warning)[0])
    assert not plan(host(memory=512 * GIB, cores=cores), **asked).warnings


@given(hosts, st.sampled_from(SERVERS), st.integers(1, 300_000))
def test_an_overload_leaves_room_for_the_health_url_or_the_plan_says_so(on, server, downloads):
    outcome = plan(on, mirror_downloads=downloads, **server)
    if outcome.problems or server["mirror_web_server"] == "nginx":
        return
    web = outcome.plans["web"]
    slots = web["max_workers"] * web["factor"] if "mpm" in web else web["max_connections"] * len(web["workers"])
    assert slots > 2 * downloads or any("the health URL waits too" in warning for warning in outcome.warnings)


@pytest.mark.parametrize(
    ("facts", "settings", "is_used"),
    [
        ({}, {}, True),
        ({}, {"mirror_web_server": "nginx"}, True),
        ({}, {"mirror_web_server": "apache"}, False),
        ({}, {"mirror_sendfile": False}, False),
        ({}, {"mirror_protocols": "http"}, False),
        ({"kernel_modules": []}, {}, False),
        ({"slowness": {"/srv/mirror": "spindles"}}, {"mirror_web_server": "nginx"}, False),
        ({"slowness": {"/srv/mirror": "NFS"}}, {"mirror_web_server": "nginx"}, False),
    ],
)
def test_the_kernel_encrypts_where_no_read_waits(facts, settings, is_used):
    on = host(**{"surveyed": True, "kernel_modules": ["tls"], **facts})
    outcome = plan(on, **HTTPS | settings, mirror_downloads=20_000)
    assert outcome.plans["web"]["kernel_tls"] is is_used
    assert unsent(outcome) == (65536 if is_used else 16384)


def unsent(outcome):
    return int(settings(outcome)[UNSENT]["value"])


def with_limit(live, *, writable=True, **facts):
    found = {key: {"live": "1", "writable": True, "files": []} for key in tuning(host(), 1)}
    found[UNSENT] = {"live": live, "writable": writable, "files": []}
    return host(surveyed=True, kernel_modules=["tls"], sysctl=found, **facts)


@pytest.mark.parametrize(
    ("on", "overrides", "is_used"),
    [
        (with_limit("16384"), {}, True),
        (with_limit("16384"), {UNSENT: None}, False),
        (with_limit("4294967295"), {UNSENT: ""}, True),
        (with_limit("65536"), {"net/ipv4/tcp_notsent_lowat": 32768}, False),
        (with_limit("16384"), {UNSENT: 131072}, True),
        (with_limit("16384", writable=False, container=True), {}, False),
    ],
)
def test_it_does_not_under_a_limit_that_would_stall_it(on, overrides, is_used):
    outcome = plan(on, **HTTPS, mirror_downloads=20_000, sysctl_overrides=overrides)
    assert not outcome.problems
    assert outcome.plans["web"]["kernel_tls"] is is_used


def test_under_such_a_limit_no_memory_is_set_aside_for_it():
    def planned(**more):
        on, whole = with_limit("16384"), node(**HTTPS, mirror_downloads=20_000, **more)
        pages = settings(whole.plan(on))["net.ipv4.tcp_mem"]["value"]
        return pages, next(line for line in report.plan_lines(whole, on) if "in the kernel and" in line)

    pages, line = planned(sysctl_overrides={UNSENT: 16384})
    assert "52 KiB in the kernel" in line
    assert "kernel TLS" not in line
    assert pages == planned(mirror_sendfile=False)[0]
    assert pages != planned()[0]
    assert re.search("100 KiB in the kernel.* would fit, without kernel TLS", planned()[1])


def test_roles_in_a_playbook_of_your_own_never_stall_it_in_either_order():
    assert not alone("nginx", with_limit("16384"), **HTTPS).plans["web"]["kernel_tls"]
    assert alone("nginx", with_limit("4294967295"), **HTTPS).plans["web"]["kernel_tls"]
    assert unsent(alone("sysctl", host(texts={"/etc/modules-load.d/mirror-tls.conf": "tls"}))) == 65536
    assert unsent(alone("sysctl")) == 16384


@pytest.mark.parametrize(
    ("server", "downloads", "is_used"),
    [("lighttpd", 50_000, True), ("lighttpd", 60_000, False), ("nginx", 45_000, True), ("nginx", 60_000, False)],
)
def test_it_gives_way_to_downloads_that_need_the_memory(server, downloads, is_used):
    """On lighttpd, also to twice as many."""
    outcome = plan(**HTTPS, mirror_web_server=server, mirror_downloads=downloads)
    assert not outcome.problems
    assert outcome.plans["web"]["kernel_tls"] is is_used
    pressure = int(settings(outcome)["net.ipv4.tcp_mem"]["value"].split()[1]) * 4096
    assert capacity.connections(downloads) * unsent(outcome) < pressure < 12 * GIB


@pytest.mark.parametrize(
    ("slowness", "server", "is_advised"),
    [("spindles", "", True), ("NFS", "lighttpd", True), ("", "", False), ("spindles", "nginx", False)],
)
def test_nginx_is_advised_where_reads_wait(slowness, server, is_advised):
    on, planned = host(slowness={"/srv/mirror": slowness}), node(mirror_web_server=server)
    assert planned.plan(on).plans["web"]["server"]["name"] == (server or "lighttpd")
    assert ("set mirror_web_server: nginx" in "\n".join(report.plan_lines(planned, on))) is is_advised
