"""Whatever an upstream holds and however it changes, the mirror ends as its copy."""

import os
import subprocess

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lab.awkward import NAMES, ONLY_OVER_RSYNC
from mirroring import Mirror, snapshot

from mirrorctl import links
from mirrorctl.patterns import Filter
from mirrorctl.tree import walk

SHAPES = st.recursive(
    st.sampled_from([b"", b"one", b"other", "a", "b/a"]),
    lambda inner: st.dictionaries(st.sampled_from("abc"), inner, min_size=1),
    max_leaves=6,
)


def flatten(shape, path="top"):
    if not isinstance(shape, dict):
        return {path: shape}
    return {name: value for key, inner in shape.items() for name, value in flatten(inner, f"{path}/{key}").items()}


def test_awkward_names_come_change_and_go(mirror):
    mirror.configure(max_deletions="100%")
    names = [*NAMES, *ONLY_OVER_RSYNC]
    for files in (
        {name: os.fsencode(name) for name in names},
        {name: os.fsencode(name) * 2 for name in names},
        {f"link{number}": name for number, name in enumerate(names)},
        dict.fromkeys(names[1:]),
    ):
        mirror.offer(files)
        mirror.sync()
        mirror.assert_identical()


def test_a_file_comes_from_the_upstreams_directory_and_not_from_the_top_of_its_module(mirror, tmp_path_factory):
    (tmp_path_factory.getbasetemp() / "namesake").write_bytes(b"wrong")
    mirror.offer({"namesake": b"right"})
    mirror.sync()
    mirror.assert_identical()


def test_hard_links_modes_and_times_are_kept(mirror):
    mirror.offer({"a/file": b"one", "script": b"#!"})
    (mirror.upstream / "empty").mkdir()
    os.link(mirror.upstream / "a/file", mirror.upstream / "second")
    mirror.sync()
    mirror.assert_identical()
    os.link(mirror.upstream / "a/file", mirror.upstream / "0-third")
    (mirror.upstream / "script").chmod(0o755)
    os.utime(mirror.upstream / "a", (1e9, 1e9))
    assert mirror.sync() == "Nothing was new."
    mirror.assert_identical()
    assert (mirror.tree / "a").stat().st_mtime == 1e9
    (mirror.upstream / "second").write_bytes(b"changed under each name")
    assert "Fetched 1 file," in mirror.sync()
    mirror.assert_identical()


@settings(max_examples=8, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), min_size=2, max_size=3), st.booleans())
def test_names_move_between_hard_linked_files(tmp_path_factory, daemon, rounds, rewrite):
    mirror = Mirror(tmp_path_factory.mktemp("linked"), daemon)
    for number, groups in enumerate(rounds):
        mirror.offer_only({})
        for name, group in enumerate(groups):
            path, first = mirror.upstream / str(name), mirror.upstream / str(groups.index(group))
            if first.exists():
                os.link(first, path)
            else:
                path.write_text(f"{group} {number * rewrite}")
                os.utime(path, (1e9 + group + 10 * number * rewrite,) * 2)
        mirror.sync()
        contents = [
            {path: facts[:3] for path, facts in snapshot(top).items()} for top in (mirror.tree, mirror.upstream)
        ]
        assert contents[0] == contents[1]
        mirror.sync()
        mirror.assert_identical()


def test_nothing_is_set_id_writable_by_all_or_special(mirror):
    mirror.offer({"file": b"x"})
    (mirror.upstream / "file").chmod(0o6777)
    os.mkfifo(mirror.upstream / "pipe")
    mirror.sync()
    assert (mirror.tree / "file").stat().st_mode & 0o7777 == 0o775
    assert list(snapshot(mirror.tree)) == ["file"]


@settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(SHAPES, min_size=2, max_size=3))
@example([{"a": b""}, b"", {"a": b""}, "anchor"])
def test_files_links_and_directories_take_each_others_places(tmp_path_factory, daemon, shapes):
    mirror = Mirror(tmp_path_factory.mktemp("shapes"), daemon, max_deletions="1000")
    for shape in shapes:
        mirror.offer_only({"anchor": b"x", **flatten(shape)})
        mirror.sync()
        mirror.assert_identical()


def test_escaping_links_are_dropped(mirror):
    escaping = {"absolute": "/etc/passwd", "up": "../x", "d/up": "../../x", "d/via": "root/../x", "work": ".~tmp~/new"}
    mirror.offer({"file": b"x", "d/root": "..", "d/fine": "../file", "up": b"a file at first"})
    mirror.sync()
    (mirror.tree / "left-over").symlink_to("/etc")
    mirror.offer(escaping)
    assert "Dropped 5 escaping links" in mirror.sync()
    assert list(snapshot(mirror.tree)) == ["d", "d/fine", "d/root", "file"]


@given(st.lists(st.lists(st.sampled_from(["..", ".", "d", "l0", "l1"]), min_size=1, max_size=4), max_size=4))
def test_no_chain_of_accepted_links_leads_out(tmp_path_factory, targets):
    top = tmp_path_factory.mktemp("links")
    (top / "d").mkdir()
    for path, parts in zip(["l0", "d/l0", "l1", "d/l1"], targets, strict=False):
        if links.stays_inside(path, "/".join(parts)):
            (top / path).symlink_to("/".join(parts))
    assert all((top / path).resolve().is_relative_to(top) for path, _ in walk(top) if (top / path).exists())


PIECES = st.lists(st.sampled_from(["a", "b", "ab", "*", "**", "?", "[ab]", "[!a]", "*b"]), min_size=1, max_size=3)
PATTERNS = st.builds(
    lambda start, pieces, end: start + "/".join(pieces) + end,
    *(st.sampled_from(["", "/"]), PIECES, st.sampled_from(["", "/", "/***"])),
)


@pytest.fixture(scope="module")
def forest(tmp_path_factory):
    top = tmp_path_factory.mktemp("forest")
    files = [f"{directory}{name}" for directory in ("", "a/", "ab/", "a/a/", "ab/a/", "a/ab/") for name in ("b", "bb")]
    for file in files:
        (top / file).parent.mkdir(exist_ok=True)
        (top / file).touch()
    return top, files


@settings(max_examples=75)
@given(st.lists(PATTERNS, max_size=2), st.lists(PATTERNS, min_size=1, max_size=2))
def test_the_check_leaves_out_exactly_what_rsync_does(forest, include, exclude):
    top, files = forest
    rules = [*(f"--include={rule}" for rule in include), *(f"--exclude={rule}" for rule in exclude)]
    rows = subprocess.check_output(["rsync", "-r", *rules, f"{top}/"], text=True).splitlines()
    listed = {row.split()[-1] for row in rows if row.startswith("-")}
    assert {file for file in files if not Filter(include, exclude).excludes(file)} == listed
