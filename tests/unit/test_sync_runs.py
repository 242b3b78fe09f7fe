"""Guards, traces, limits and the status."""

import json
import os
import shutil
import socket
import time

import pytest
from mirrorctl import requests
from mirroring import snapshot

FILES = {f"file{number:03}": b"x" for number in range(200)}


@pytest.fixture
def filled(mirror):
    mirror.offer(FILES)
    mirror.sync()
    return mirror


def test_an_empty_upstream_is_refused_even_with_consent(filled):
    filled.offer_only({})
    assert "has no files" in filled.sync(requests.ACCEPT, ok=False)
    assert len(snapshot(filled.tree)) == 200


def test_consent_is_for_one_deletion_of_the_size_that_was_shown(filled):
    names = list(FILES)
    filled.offer(dict.fromkeys(names[:41]))
    assert "delete 41 of 200 files, such as file0" in filled.sync(ok=False)
    filled.offer(dict.fromkeys(names[:120]))
    assert "delete 120 of 200" in filled.sync(requests.ACCEPT, ok=False)
    assert len(snapshot(filled.tree)) == 200
    filled.sync(requests.ACCEPT)
    filled.assert_identical()
    filled.offer(dict.fromkeys(names[:190]))
    assert "--accept-deletions repo" in filled.sync(ok=False)


def test_a_tree_that_was_there_before_is_guarded_and_not_fetched_again(mirror):
    mirror.offer(FILES)
    shutil.copytree(mirror.upstream, mirror.tree, dirs_exist_ok=True)
    mirror.offer_only({"other": b"x"})
    assert "delete 200 of 200" in mirror.sync(ok=False)
    shutil.copytree(mirror.tree, mirror.upstream, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".*"))
    assert "Fetched 1 file," in mirror.sync()


def test_keep_free_stops_a_fetch(filled):
    filled.configure(keep_free="900 TB")
    filled.sync()
    filled.offer({"new": b"x"})
    assert "not enough space" in filled.sync(ok=False)
    assert not (filled.tree / "new").exists()


def test_a_silent_and_an_absent_upstream(filled):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        filled.configure(upstream=f"rsync://127.0.0.1:{silent.getsockname()[1]}/x", timeout="2s")
        assert "sent nothing for 2 s" in filled.sync(ok=False)
    assert "can't be reached" in filled.sync(ok=False)
    filled.assert_identical()


def test_a_run_that_reaches_its_time_limit_is_resumed(mirror):
    mirror.configure(time_limit="2s", bandwidth="200 KiB/s")
    mirror.offer({"big": os.urandom(2 << 20)})
    assert "time_limit" in mirror.sync(ok=False)
    assert not snapshot(mirror.tree)
    assert (mirror.repository.staging / "big").stat().st_size > 0
    mirror.configure()
    mirror.sync()
    mirror.assert_identical()


def test_an_unchanged_trace_spares_the_comparison_for_a_day(mirror, monkeypatch):
    mirror.configure(trace="meta/stamp")
    mirror.offer({"meta/stamp": b"1"})
    mirror.sync()
    mirror.offer({"a": b"x"})
    assert "unchanged" in mirror.sync()
    assert "Fetched 1 file," in mirror.sync(requests.FULL)
    mirror.offer({"meta/stamp": b"2"})
    assert "Fetched 1 file," in mirror.sync()
    mirror.offer({"b": b"x"})
    tomorrow = time.time() + 86401
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    mirror.sync()
    mirror.assert_identical()


def test_a_changed_exclude_list_takes_effect_whatever_the_trace_says(filled):
    filled.configure(trace="file199")
    filled.sync()
    filled.configure(trace="file199", exclude="file00?", include="file001")
    filled.sync()
    assert [name for name in snapshot(filled.tree) if name < "file010"] == ["file001"]


def test_the_debian_trace_is_ours_and_survives(mirror):
    mirror.configure(preset="debian", layout="plain")
    mirror.offer({"project/trace/master": b"date\nArchive serial: 7\n", "project/trace/node.test": b"forged"})
    mirror.offer({"Archive-Update-in-Progress-up": b""})
    for _ in range(2):
        mirror.sync(requests.FULL)
        first, *fields = (mirror.tree / "project/trace/node.test").read_text().splitlines()
        assert time.strptime(first, "%a %b %d %H:%M:%S UTC %Y")
        assert {"Archive serial: 7", "Upstream-mirror: 127.0.0.1"} <= set(fields)
    assert not list(mirror.tree.glob("Archive*"))


def test_archs_lastsync_follows_the_upstream_between_updates(mirror):
    mirror.configure(preset="arch", layout="plain")
    mirror.offer({"lastupdate": b"1", "lastsync": b"1"})
    mirror.sync()
    mirror.offer({"lastsync": b"2"})
    assert "unchanged" in mirror.sync()
    assert (mirror.tree / "lastsync").read_bytes() == b"2"


def test_an_upstreams_text_stays_text(filled):
    filled.offer({"\x1b[2J\n<b>": "/outside"})
    assert "\\x1b[2J\\n<b>" in filled.sync()
    assert "\x1b" not in filled.command("status").stdout


def test_status_and_mirrorz_after_a_failure(filled):
    filled.offer_only({})
    filled.sync(ok=False)
    (status,) = json.loads(filled.command("status", "--json").stdout)["repositories"]
    assert (status["state"], status["files"], status["size"]) == ("failed", 200, 200)
    (entry,) = json.loads((filled.site.root / ".mirror/mirrorz.json").read_text())["mirrors"]
    assert entry["status"] == f"F{status['last_finished']}O{status['last_success']}"
    assert "This node has: repo." in filled.command("status", "other").stderr


@pytest.mark.parametrize("stage", ["comparing", "fetching", "checking", "publishing"])
def test_a_killed_run_is_never_shown_as_running(filled, stage):
    filled.offer({"new": b"x"})
    assert filled.sync_killed(f"^{stage} ", 1)
    assert "interrupted" in filled.command("status").stdout
    filled.sync()
    filled.assert_identical()
