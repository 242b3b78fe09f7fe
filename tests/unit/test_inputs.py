"""An inventory as people type it works like a clean one, and a bad one is refused by name."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.catalog import WEB_SERVERS
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.inputs.roles import SETTINGS
from hypothesis import given, settings
from hypothesis import strategies as st
from planning import DEBIAN, host, plan, problem

DISKS = {"mirror_data_disks": ["/dev/sdb", "/dev/sdc", "/dev/sdd"]}
VARIABLES = sorted(SETTINGS)


@pytest.mark.parametrize(
    ("name", "clean", "typed"),
    [
        ("mirror_downloads", 50000, ["50000", "50k", "50K", "50,000", "50 000", " 50_000\r", [50, 0], "0.05m"]),
        ("mirror_sendfile", False, ["no", "false", "False", "off", "0", 0]),
        ("mirror_data_raid", 5, ["5", "RAID5", "raid-5", "RAID 5"]),
        ("mirror_data_filesystem", "ext4", ["EXT4", " ext4\r"]),
        ("mirror_web_server", "apache", ["Apache", "apache2", "httpd"]),
        ("mirror_root", "/srv/mirror", ["/srv/mirror/", "/srv//mirror", "", None]),
        ("mirror_name", "mirror.example.org", ["Mirror.Example.org", "mirror.example.org."]),
        ("mirror_data_stripe_unit", "256K", ["256 KiB", "256kb", 262144]),
        ("mirror_data_disks", DISKS["mirror_data_disks"], ["sdb,sdc, sdd", "sdb sdc /dev/sdd/", "['sdb','sdc','sdd']"]),
        ("limits_open_files", 1_048_576, ["unlimited", "infinity", "Max", -1]),
        ("limits_tasks", 4_194_304, ["unlimited"]),
        ("mirror_cache_disks", [], ["", None, "[]", [None]]),
    ],
)
def test_other_spellings_give_the_same_plan(name, clean, typed):
    expected = plan(**{**DISKS, name: clean})
    assert not expected.problems
    for value in typed:
        assert plan(**{**DISKS, name: value}) == expected, value


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("mirror_downloads", "50.000", "whole number"),
        ("mirror_downloads", [1, 5], "whole number"),
        ("mirror_downloads", True, "whole number"),
        ("mirror_downloads", 0, "from 1 to"),
        ("mirror_http_port", [21, 990], "one port"),
        ("mirror_http_port", "21,990", "one port"),
        ("lighttpd_http_port", "21 990", "one port"),
        ("monitoring_port", [9, 100], "one port"),
        ("lighttpd_extra_config", [{"server.tag": "x"}], "in quotes"),
        ("nfs_server_readers", "*", "10.0.0.0/24"),
        ("nfs_server_writers", "0.0.0.0/0", "10.0.0.0/24"),
        ("nfs_server_readers", "web1(rw)", "10.0.0.0/24"),
        ("mirror_web_server", "thttpd", "lighttpd"),
        ("mirror_protocols", ["gopher"], "http"),
        ("mirror_root", "/", "system's own"),
        ("mirror_root", "/etc/mirror", "system's own"),
        ("mirror_root", "/srv/../etc", "absolute path"),
        ("mirror_root", '/srv/a"\nb', "absolute path"),
        ("mirror_name", "https://mirror.example.org/", "bare host name"),
        ("mirror_name", "a\nInclude /etc/shadow", "bare host name"),
        ("mirror_data_disks", "/dev/sd*", "not expanded"),
        ("mirror_data_raid", 6, "needs 4 disks"),
        ("mirror_data_raid", "none", "takes one disk"),
        ("mirror_data_options", "nobarrier", "Leave out nobarrier"),
        ("mirror_data_journal", "sde", "for ext3 and ext4"),
        ("mirror_wipe", "yes", "Copy each token"),
        ("mirror_immutable_patterns", ['*.deb" {'], "patterns such as"),
        ("raid_mail", "root --program=x", "one mail address"),
        ("lighttpd_downloads", "many", "whole number"),
        ("limits_units", "../ssh", "names of systemd services"),
    ],
)
def test_a_refusal_names_the_variable_the_value_and_the_fix(name, value, fix):
    text = problem(**{**DISKS, name: value})
    assert text.startswith(f"{name} is {value!r}. ")
    assert fix in text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mirror_data_disks", [f"vd{number}" for number in range(251)]),
        ("mirror_volumes", [{"disks": "sdb"}] * 201),
        ("mirror_repositories", [{"name": "a"}] * 100_000),
    ],
    ids=["disks", "volumes", "repositories"],
)
def test_a_list_beyond_the_limit_gets_one_problem(name, value):
    assert " at most " in problem(**{name: value})


def test_all_problems_come_at_once():
    volumes = [{"path": "/elsewhere", "disks": "sdb"}, {"path": "/srv/mirror/a", "disks": "sdc", "riad": 1}]
    problems = plan(mirror_volumes=volumes, mirror_sendfile="perhaps", limits_tasks=1).problems
    names = ["limits_tasks", "mirror_sendfile", "mirror_volumes[0].path", "mirror_volumes[1]"]
    assert sorted(text.split()[0] for text in problems) == names


def test_an_http_cache_needs_apache():
    assert "mirror_cache_mode: block, or mirror_web_server: apache" in problem(
        mirror_cache_disks="sde", mirror_cache_mode="http"
    )


def test_only_debians_relatives_can_be_allowed():
    ubuntu = host(platform={**DEBIAN, "ID": "ubuntu", "ID_LIKE": "debian", "PRETTY_NAME": "Ubuntu"})
    fedora = host(platform={**DEBIAN, "ID": "fedora", "PRETTY_NAME": "Fedora"})
    assert "mirror_allow_debian_relatives" in problem(ubuntu)
    assert not plan(ubuntu, mirror_allow_debian_relatives=True).problems
    assert "This host runs Fedora" in problem(fedora, mirror_allow_debian_relatives=True)


scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12)
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(scalars, inner, max_size=2)
)


@settings(max_examples=800)
@given(st.sampled_from(VARIABLES), anything, st.sampled_from(list(WEB_SERVERS)))
def test_any_value_gives_a_plan_or_a_refusal_that_names_a_variable(name, value, server):
    for text in plan(**{**DISKS, "mirror_web_server": server, name: value}).problems:
        assert text.startswith((name, "mirror_", *WEB_SERVERS))


@pytest.mark.parametrize("text", ["10\u00a0GB", "\U0001f469\u200d\U0001f4bb", "می\u200cرود", "a\u3000b", "\u200fשם"])
def test_any_scripts_spaces_and_joiners_are_text(text):
    entry = {"name": "a", "upstream": "rsync://me@up.test/a", "description": text, "password": text}
    outcome = plan(mirror_repositories=[entry], sync_trace_fields={"sponsor": text})
    assert (outcome.problems, outcome.plans["sync"]["config"]["repositories"][0]["description"]) == ([], text)


@pytest.mark.parametrize("text", ["a\nb", "a\x1b[2Jb", "a\u2028b", "a\x85b"])
def test_a_line_has_no_break_or_control_character(text):
    assert "one line of text" in problem(sync_trace_fields={"sponsor": text})


@pytest.mark.parametrize(
    ("name", "value"),
    [("mirror_data_disks", "sdb sdc # not sdd"), ("mirror_downloads", "50k ; for now"), ("mirror_name", "a.test #b")],
)
def test_a_comment_that_ini_left_in_a_value_is_named(name, value):
    assert problem(**{name: value}).endswith("In INI, a comment needs a line of its own.")
