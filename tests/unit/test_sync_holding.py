"""Promise 7: a flaw holds back only its own part, and what is held or old never shows as up to date."""

import json
import os
import time

import pytest
from archives import SHAPES, apt, dak, package_of, packed_index_of, rpm
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from mirroring import Mirror, let_pass, snapshot

from mirrorctl import service
from mirrorctl.checking.audit import Audit
from mirrorctl.publishing import staging
from mirrorctl.scheduling import requests
from mirrorctl.traffic import metrics

FLAWS = {
    "missing": lambda files: {**files, package_of(files): None},
    "wrong": lambda files: {**files, package_of(files): b"?" * len(files[package_of(files)])},
    "damaged": lambda files: {**files, packed_index_of(files): b"junk"},
    "sound": lambda files: files,
}


def files_of(mirror, files):
    return {path: facts[0] for path, facts in snapshot(mirror.tree).items() if path in files}


@pytest.mark.parametrize("flaw", ["missing", "wrong", "damaged"])
def test_a_sound_part_goes_on_and_the_other_keeps_all_that_it_names(mirror, build, flaw, monkeypatch):
    mirror.configure(layout=SHAPES[build], grace="0")
    old = build(2, "other")
    mirror.offer(old)
    mirror.sync()
    before, sound = files_of(mirror, old), build(3)
    mirror.offer_only({**sound, **FLAWS[flaw](build(4, "other"))})
    mirror.sync(state="held")
    (first,) = mirror.status.held
    let_pass(monkeypatch, 3600)
    mirror.sync(state="held")
    assert mirror.status.held == [first]
    assert "other" in first["part"]
    assert files_of(mirror, old) == before
    assert files_of(mirror, sound).keys() == sound.keys()
    assert not (mirror.tree / package_of(build(1))).exists()
    assert mirror.command("check", "--deep").returncode == 0
    mirror.offer_only({**sound, **build(4, "other")})
    mirror.sync()
    mirror.assert_identical()


def test_a_first_sync_publishes_the_parts_that_pass(mirror):
    mirror.configure(preset="debian")
    mirror.offer({**dak(1), **FLAWS["missing"](dak(2, "sid")), "project/trace/master": b"Archive serial: 2\n"})
    mirror.sync(state="held")
    assert (mirror.tree / "dists/stable/InRelease").exists()
    assert not list(mirror.tree.glob("*dists/sid/*Release"))
    assert "serial" not in (mirror.tree / "project/trace/node.test").read_text()


def test_each_place_says_what_is_held_why_and_since_when(mirror):
    mirror.configure(layout="apt")
    mirror.offer({**apt(1), **FLAWS["missing"](apt(2, "sid"))})
    mirror.sync(state="held")
    since = mirror.status.held[0]["since"]
    moment = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(since))
    public = f"dists/sid is held back since {moment}: a file is missing."
    (entry,) = json.loads((mirror.site.root / ".mirror/mirrorz.json").read_text())["mirrors"]
    assert (entry["desc"], entry["status"][0]) == (public, "F")
    assert public in mirror.page
    assert "Up to date" not in mirror.page
    assert f"dists/sid is held since {moment}: dists/sid/main" in mirror.command("status").stdout
    labels = 'repository="repo",part="dists/sid",cause="a file is missing"'
    assert f"timestamp_seconds{{{labels}}} {since}\n" in metrics.render(list(metrics._syncs(mirror.site, {})))


def test_a_part_that_is_staged_in_private_is_never_named_in_public(mirror):
    mirror.configure(layout="rpm")
    mirror.offer({**rpm(1), **FLAWS["missing"](rpm(2, "next/unannounced"))})
    (mirror.upstream / "next").chmod(0o750)
    mirror.sync(state="held")
    assert not any(b"unannounced" in file.read_bytes() for file in mirror.site.root.glob(".mirror/**/*.*"))


def test_a_part_is_held_if_it_needs_a_file_that_a_held_one_keeps(mirror):
    mirror.configure(layout="apt")
    mirror.offer({**apt(1, "a"), **apt(1, "b"), **apt(2, "c")})
    mirror.sync()
    mirror.offer(apt(1, "a", content=b"y"))
    mirror.sync(state="held")
    assert {each["part"] for each in mirror.status.held} == {"dists/a", "dists/b"}
    assert mirror.command("check", "--deep").returncode == 0


def test_nothing_is_deleted_under_a_directory_that_can_not_be_read_and_the_rest_goes_on(mirror):
    mirror.offer({"releases/44/a": b"1", "updates/a": b"1", "updates/gone": b"1"})
    mirror.sync()
    mirror.offer({"releases/45/a": b"1", "updates/b": b"2", "updates/gone": None, "secret": b"1"})
    for path in ("releases/44", "releases/45", "secret"):
        (mirror.upstream / path).chmod(0)
    assert "Left out 3 paths that can't be read" in mirror.sync()
    assert {"releases/44/a", "updates/b"} <= snapshot(mirror.tree).keys()
    assert snapshot(mirror.tree).keys().isdisjoint(["updates/gone", "secret"])


def test_an_old_copy_of_what_can_not_be_read_is_held(mirror):
    mirror.offer({"a": b"1", "b": b"1"})
    mirror.sync()
    mirror.offer({"a": b"22", "b": b"22"})
    (mirror.upstream / "a").chmod(0)
    mirror.sync(state="held")
    assert [(mirror.tree / name).read_bytes() for name in "ab"] == [b"1", b"22"]


def test_a_file_that_vanishes_stops_nothing(mirror, monkeypatch):
    mirror.offer({"a": b"1", "d/going": b"1"})
    fill = staging.fill
    monkeypatch.setattr(staging, "fill", lambda *given: (mirror.offer({"d/going": None}), fill(*given)))
    assert "Fetched 1 file," in mirror.sync()
    mirror.assert_identical()


def test_the_tree_goes_back_in_time_only_with_consent(mirror, build):
    before, old = snapshot(mirror.tree), time.time() - 10 * 86400
    files = build(2, **({} if SHAPES[build] == "pacman" else {"date": int(old)}))
    mirror.offer_only(files)
    for path in files:
        os.utime(mirror.upstream / path, (old, old), follow_symlinks=False)
    assert "mirrorctl sync --accept-older repo" in mirror.sync(ok=False)
    assert (snapshot(mirror.tree), mirror.retry_in) == (before, None)
    mirror.sync(requests.OLDER)
    assert abs(mirror.status.content_date - old) < 2


@pytest.mark.parametrize("shape", [dak, rpm])
def test_an_older_release_is_known_by_its_own_date_though_its_files_are_new(mirror, shape):
    mirror.configure(layout=SHAPES[shape])
    mirror.offer(shape(1))
    mirror.sync()
    mirror.offer(shape(2, date=int(time.time()) - 10 * 86400))
    assert "it is older on the upstream" in mirror.sync(ok=False)


def test_a_frozen_upstream_is_shown_as_old(mirror):
    mirror.configure(preset="debian")
    date = int(time.time()) - 39 * 86400
    mirror.offer(dak(1, date=date))
    assert "39 days old" in mirror.sync(state="stale")
    assert "Out of date" in mirror.page
    assert f'mirror_content_timestamp_seconds{{repository="repo"}} {date}' in metrics.render(
        list(metrics._syncs(mirror.site, {}))
    )


@pytest.mark.parametrize("first", ["down", "stale", "broken", "older"])
def test_the_next_upstream_is_tried(mirror, tmp_path, daemon, first):
    second = Mirror(tmp_path / "second", daemon)
    mirror.configure(layout="apt", upstream=[mirror.url + ("/none" if first == "down" else ""), second.url])
    new, old = apt(2), apt(1, date=int(time.time()) - 39 * 86400)
    second.offer(new)
    mirror.offer(FLAWS["missing"](new) if first == "broken" else old)
    for _ in range(2 if first == "older" else 1):
        mirror.sync()
    assert (mirror.tree / "dists/stable/Release").read_bytes() == new["dists/stable/Release"]
    assert mirror.status.upstream == f"{second.url}/"


def test_the_trace_waits_while_the_upstream_says_that_it_is_updating(mirror):
    mirror.configure(preset="debian")
    mirror.offer({**dak(1), "project/trace/master": b"Archive serial: 1\n"})
    mirror.sync()
    mirror.offer({"Archive-Update-in-Progress-up": b"", "project/trace/master": b"Archive serial: 2\n"})
    assert "its own sync has not ended" in mirror.sync(state="held")
    assert "Archive serial: 1\n" in (mirror.tree / "project/trace/node.test").read_text()
    assert (mirror.retry_in, list(mirror.tree.glob("Archive*"))) == (60, [])


def test_the_first_stage_of_a_push_brings_packages_and_no_index(mirror):
    mirror.configure(preset="debian", grace="0")
    old = dak(1)
    mirror.offer(old)
    mirror.sync()
    before = files_of(mirror, old)
    mirror.offer_only(dak(2))
    mirror.sync(requests.pushed([mirror.repository], "sync:archive:x sync:stage1")[1])
    assert (files_of(mirror, old), (mirror.tree / "pool/p_2.deb").exists()) == (before, True)
    mirror.sync(requests.pushed([mirror.repository], "sync:stage2")[1])
    assert not (mirror.tree / "pool/p_1.deb").exists()


STEPS = st.tuples(st.sampled_from(list(FLAWS)), st.sampled_from(list(FLAWS)), st.integers(1, 30))


@settings(max_examples=8, suppress_health_check=[HealthCheck.too_slow])
@given(st.sampled_from(list(SHAPES)), st.lists(STEPS, min_size=1, max_size=3))
def test_whatever_is_flawed_and_wherever_a_run_is_killed_each_published_part_is_whole(
    tmp_path_factory, daemon, shape, steps
):
    mirror = Mirror(tmp_path_factory.mktemp("killed"), daemon, layout=SHAPES[shape], grace="0", max_deletions="100%")
    mirror.offer({**shape(1), **shape(2, "other")})
    mirror.sync()
    for number, (one, other, kill) in enumerate(steps, 2):
        mirror.offer_only({**FLAWS[one](shape(2 * number)), **FLAWS[other](shape(2 * number + 1, "other"))})
        mirror.sync_killed(r"^publishing os\.", kill)
        service.settle(mirror.repository)
        assert ": 2." in Audit(mirror.repository, deep=True, rate=0).run()
    mirror.offer_only({**shape(20), **shape(21, "other")})
    mirror.sync()
    mirror.assert_identical()
