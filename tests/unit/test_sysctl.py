import pytest
from planning import host, plan, problem, settings

SOMAXCONN, SWAPPINESS = "net.core.somaxconn", "vm.swappiness"


def kernel(key, live, files=(), writable=True, **facts):
    return host(sysctl={key: {"live": live, "files": list(files), "writable": writable}}, **facts)


@pytest.mark.parametrize(
    ("key", "successor"),
    [
        ("net.ipv4.ip_conntrack_max", "nf_conntrack_max"),
        ("vm/lower_zone_protection", "lowmem_reserve_ratio"),
        ("sys/vm/vm_vfs_scan_ratio", "vfs_cache_pressure"),
    ],
)
def test_a_removed_key_is_refused_with_its_successor(key, successor):
    assert successor in problem(sysctl_overrides={key: 1})


def test_a_ceiling_is_never_lowered_in_any_field():
    outcome = plan(kernel("net.ipv4.tcp_wmem", "8192 4096 99999999"))
    assert settings(outcome)["net.ipv4.tcp_wmem"]["value"] == "8192 16384 99999999"


def test_not_even_an_override_lowers_a_ceiling():
    outcome = plan(kernel("fs.file-max", str(2**63 - 1)), sysctl_overrides={"fs.file-max": 5049800})
    assert settings(outcome)["fs.file-max"]["value"] == str(2**63 - 1)
    assert "never lowered" in outcome.warnings[0]


@pytest.mark.parametrize(("path", "wins"), [("/usr/lib/sysctl.d/99-z.conf", True), ("/etc/sysctl.d/10-a.conf", False)])
def test_a_file_that_wins_is_named(path, wins):
    outcome = plan(kernel(SWAPPINESS, "60", [[path, "60"]]))
    assert any(path in warning for warning in outcome.warnings) == wins


def test_a_container_sets_only_its_own_network_keys():
    found = settings(plan(kernel(SOMAXCONN, "1", container=True)))
    assert (found[SOMAXCONN]["obstacle"], found[SWAPPINESS]["obstacle"]) == ("", "container")


def test_bbr_and_fq_only_where_the_kernel_has_them():
    found = settings(plan(host(surveyed=True, kernel_modules=["sch_fq"])))
    assert "net.core.default_qdisc" in found
    assert "net.ipv4.tcp_congestion_control" not in found


def test_an_empty_override_leaves_a_key_alone():
    assert SWAPPINESS not in settings(plan(sysctl_overrides={SWAPPINESS: None}))


def test_an_override_stays_on_one_line():
    assert settings(plan(sysctl_overrides={"kernel.domainname": "a\nb=c"}))["kernel.domainname"]["value"] == "a b=c"


def test_an_override_has_the_keys_own_form():
    assert "form that it has: 60" in problem(kernel(SWAPPINESS, "60"), sysctl_overrides={SWAPPINESS: "low"})


def test_smt_off_is_a_warning():
    assert "SMT is off" in plan(host(smt_off=True)).warnings[0]


def test_read_ahead_is_whole_stripes_and_flash_gets_no_scheduler():
    queues = [
        {
            "device": "/dev/md0",
            "holds_filesystem": True,
            "scheduled": False,
            "rotational": True,
            "stripe": 3 * 256 * 1024,
        },
        {"device": "/dev/sda", "holds_filesystem": False, "scheduled": True, "rotational": True, "stripe": 0},
        {"device": "/dev/sdb", "holds_filesystem": False, "scheduled": True, "rotational": False, "stripe": 0},
    ]
    rules = plan(host(queues=queues, memory=64 << 30)).plans["sysctl"]["queues"]
    assert [rule["value"] for rule in rules] == ["4608", "mq-deadline", "none"]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("net.ipv4.conf.bond0.101.rp_filter", "net.ipv4.conf.bond0/101.rp_filter"),
        ("net/ipv4/conf/bond0.101/rp_filter", "net.ipv4.conf.bond0/101.rp_filter"),
        ("/proc/sys/vm/dirty_ratio", "vm.dirty_ratio"),
        ("net.ipv4.conf.*.rp_filter", "net.ipv4.conf.*.rp_filter"),
    ],
)
def test_a_key_is_written_as_sysctl_d_reads_it(typed, key):
    assert settings(plan(sysctl_overrides={typed: 1}))[key]["value"] == "1"


@pytest.mark.parametrize("typed", ["8081,8080,9100", [8081, 8080, 9100], "8081, 8080, 9100"])
def test_reserved_ports_are_a_list_whatever_the_kernel_has_now(typed):
    key = "net.ipv4.ip_local_reserved_ports"
    outcome = plan(kernel(key, "22"), sysctl_overrides={key: typed})
    assert (outcome.problems, settings(outcome)[key]["value"]) == ([], "8081,8080,9100")


@pytest.mark.parametrize(
    ("members", "gib", "kib"), [(12, 64, 5120), (34, 64, 16384), (35, 64, 16384), (12, 4, 2048), (12, 1, 1024)]
)
def test_read_ahead_grows_with_the_stripe_as_far_as_the_ram_allows(members, gib, kib):
    array = {"holds_filesystem": True, "scheduled": False, "rotational": True, "stripe": (members - 2) << 19}
    (rule,) = plan(host(queues=[{"device": "/dev/md0", **array}], memory=gib << 30)).plans["sysctl"]["queues"]
    assert rule["value"] == str(kib)


@pytest.mark.parametrize(("downloads", "kib"), [(300, 4096), (2000, 2048), (5000, 1024)])
def test_a_small_host_reads_far_ahead_for_few_downloads(downloads, kib):
    array = {"device": "/dev/md0", "holds_filesystem": True, "scheduled": False, "rotational": True, "stripe": 4 << 20}
    (rule,) = plan(host(queues=[array], memory=1 << 30), mirror_downloads=downloads).plans["sysctl"]["queues"]
    assert rule["value"] == str(kib)
