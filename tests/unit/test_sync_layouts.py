"""Promise 6: a published index never names a missing file."""

import os
import time
from itertools import count

import pytest
from archives import SHAPES, apt, dak, package_of, packed_index_of, pacman, rpm, stanza, suite
from mirroring import let_pass, snapshot

from mirrorctl import service
from mirrorctl.checking.audit import Audit
from mirrorctl.publishing import journal
from mirrorctl.scheduling import requests


@pytest.mark.parametrize(("content", "reason"), [(None, "which is missing"), (b"wrong", "at 2 bytes, but it has 5")])
def test_an_index_ahead_of_its_package_is_held_back(mirror, build, content, reason):
    before, new = snapshot(mirror.tree), build(2)
    mirror.offer_only({**new, package_of(new): content})
    assert reason in mirror.sync(ok=False)
    assert snapshot(mirror.tree) == before
    mirror.offer({package_of(new): b"xx"})
    assert package_of(new) not in before
    mirror.sync()
    assert snapshot(mirror.upstream).items() <= snapshot(mirror.tree).items()


def test_a_damaged_index_is_held_back(mirror, build):
    before, new = snapshot(mirror.tree), build(2)
    index = packed_index_of(new)
    for damaged in (new[index][:-9], bytes(len(new[index])), b""):
        mirror.offer_only({**new, index: damaged})
        assert "the old indexes stay" in mirror.sync(ok=False)
        assert snapshot(mirror.tree) == before


def test_a_package_stays_while_an_index_names_it(mirror, build):
    mirror.configure(layout=SHAPES[build], grace="0")
    mirror.offer({package_of(build(1)): None})
    assert "which is missing" in mirror.sync(ok=False)
    assert (mirror.tree / package_of(build(1))).exists()


def test_old_packages_go_after_their_grace(mirror, build, monkeypatch):
    old = mirror.tree / package_of(build(1))
    mirror.offer_only(build(2))
    for hours, kept in ((0, True), (23, True), (2, False)):
        let_pass(monkeypatch, hours * 3600)
        mirror.sync()
        assert old.exists() == kept
    mirror.assert_identical()


def test_a_jump_of_the_clock_does_not_end_the_grace(mirror, build, monkeypatch):
    mirror.offer_only(build(2))
    mirror.sync()
    later = time.time() + 3 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    mirror.sync()
    assert (mirror.tree / package_of(build(1))).exists()


def test_a_package_that_comes_back_gets_a_new_grace(mirror, build, monkeypatch):
    for hours, version in ((0, 2), (1, 1), (29, 2)):
        let_pass(monkeypatch, hours * 3600)
        mirror.offer_only(build(version))
        mirror.sync()
    assert (mirror.tree / package_of(build(1))).exists()


def test_an_excluded_package_need_not_be_there(mirror, build):
    mirror.configure(layout=SHAPES[build], exclude="p?2.*", max_deletions="100%")
    mirror.offer_only(build(2))
    mirror.sync()
    assert not (mirror.tree / package_of(build(2))).exists()


def test_check_finds_damage_and_a_sync_mends_it(mirror, build):
    (mirror.tree / package_of(build(1))).unlink()
    done = mirror.command("check")
    assert (done.returncode, "which is missing" in done.stderr) == (1, True)
    assert mirror.status.state == "damaged"
    mirror.sync()
    assert mirror.command("check").returncode == 0


def test_the_deep_check_finds_changed_bytes_and_the_next_sync_mends_them(mirror, build):
    package = mirror.tree / package_of(build(1))
    times = package.stat().st_atime, package.stat().st_mtime
    package.write_bytes(b"y")
    os.utime(package, times)
    assert "does not have the checksum" in mirror.command("check", "--deep").stderr
    assert mirror.command("check").returncode == 1  # A shallow check does not forget it.
    assert (mirror.status.state, mirror.status.damaged_files) == ("damaged", 1)
    mirror.sync()
    assert package.read_bytes() == b"x"


def test_the_deep_check_keeps_to_its_rate_and_goes_on_where_it_was_stopped(mirror, monkeypatch):
    mirror.configure(layout="rpm")
    mirror.offer({path: data for name in "abcd" for path, data in rpm(1024, name).items()})
    mirror.sync()
    pauses = []

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", pause)
    with pytest.raises(KeyboardInterrupt):
        Audit(mirror.repository, deep=True, rate=2).run()
    assert pauses == [0.5] * 3
    assert "Hashed 2 files" in Audit(mirror.repository, deep=True, rate=2).run()
    assert "Hashed 4 files" in Audit(mirror.repository, deep=True, rate=2).run()


def test_the_wrong_layout_is_named(mirror):
    mirror.configure(layout="rpm")
    mirror.offer(apt(1))
    assert "not a repository of layout rpm" in mirror.sync(ok=False)


def test_an_upstream_that_lacks_an_architecture_needs_partial(mirror):
    mirror.configure(layout="apt")
    mirror.offer({**apt(1), "dists/stable/main/binary-all": None})
    assert "partial: true" in mirror.sync(ok=False)
    mirror.configure(layout="apt", partial="yes")
    mirror.sync()
    mirror.assert_identical()


def test_a_release_moves_the_stable_link(mirror):
    mirror.configure(preset="debian", grace="0", trace="none")
    mirror.offer({**dak(1, "old"), "dists/stable": "old"})
    mirror.sync()
    new = {**dak(2, "new"), "dists/stable": "new"}
    mirror.offer({**new, package_of(new): None})
    mirror.sync(state="held")
    assert os.readlink(mirror.tree / "dists/stable") == "old"
    mirror.offer_only(new)
    mirror.sync()
    assert (mirror.tree / "dists/stable/Release").read_bytes() == new["zzz-dists/new/Release"]
    assert "Suites: new\nComponents: main\n" in mirror.page


def test_daks_index_links_move_before_its_release_files_and_the_trace_last(mirror, monkeypatch):
    mirror.configure(preset="debian")
    mirror.offer({**dak(1), "project/trace/master": b"1"})
    mirror.sync()
    mirror.offer({**dak(2), "project/trace/master": b"22"})
    moved, take = [], journal.take
    monkeypatch.setattr(
        journal, "take", lambda to, steps: (moved.extend(s[1] for s in steps if s[0] == "move"), take(to, steps))
    )
    mirror.sync()
    names = [os.path.basename(path) for path in moved]
    assert names[-6:] == ["Packages.xz", "Release", "Sources", "InRelease", "Release", "master"]


@pytest.mark.parametrize(("directory", "root", "line"), [("jammy", "", "jammy/"), ("a/b", "a/", "b/"), ("", "", "./")])
def test_a_flat_repository_is_read_from_wherever_its_paths_start(mirror, directory, root, line):
    mirror.configure(layout="apt")
    package = os.path.join(directory, "tool.deb")
    index = stanza(f"./{package.removeprefix(root)}", b"deb").encode()
    mirror.offer({package: b"deb", **suite(directory, {"Packages": index})})
    mirror.sync()
    assert f"URIs: http://node.test/repo/{root}".rstrip("/") + f"\nSuites: {line}<" in mirror.page


@pytest.mark.parametrize(
    "stray",
    [{"doc/Release": b"Notes."}, {"doc/InRelease": apt(9)["dists/stable/InRelease"]}, {"Thumbs.db": b"\xd0\xcf"}],
)
def test_a_stray_file_with_a_release_files_name_is_only_a_file(mirror, build, stray):
    mirror.offer({**build(2), **stray})
    mirror.sync()
    assert (mirror.tree / package_of(stray)).exists()
    assert mirror.command("check").returncode == 0


def test_a_package_with_the_right_size_and_other_bytes_is_held_back(mirror, build):
    before, new = snapshot(mirror.tree), build(2)
    mirror.offer({**new, package_of(new): b"yy"})
    assert "does not have the checksum" in mirror.sync(ok=False)
    assert snapshot(mirror.tree) == before


def test_a_package_that_came_before_its_index_is_hashed_when_that_comes(mirror, build):
    new = build(2)
    mirror.offer({package_of(new): b"yy"})
    mirror.sync()
    mirror.offer({path: data for path, data in new.items() if path != package_of(new)})
    assert "does not have the checksum" in mirror.sync(ok=False)


@pytest.mark.parametrize("kept", ["package", "everything"])
def test_a_change_that_keeps_sizes_and_times_is_fetched(mirror, build, kept):
    times = {path: (mirror.upstream / path).stat().st_mtime for path in build(1) if (mirror.upstream / path).exists()}
    new = build(1, content=b"y")
    mirror.offer(new)
    for path in times if kept == "everything" else [package_of(new)]:
        os.utime(mirror.upstream / path, (times[path],) * 2)
    mirror.sync(*([requests.FULL] if kept == "everything" else []))
    assert (mirror.tree / package_of(new)).read_bytes() == b"y"
    assert mirror.command("check", "--deep").returncode == 0


@pytest.mark.parametrize("closed", ["new file", "old file", "directory"])
def test_a_public_index_names_nothing_that_clients_may_not_read(mirror, build, closed):
    before, new = snapshot(mirror.tree), build(2 if closed == "new file" else 1)
    mirror.offer(new if closed == "new file" else {})
    package = mirror.upstream / package_of(new)
    (package.parent if closed == "directory" else package).chmod(0o750)
    assert "clients may not read" in mirror.sync(ok=False)
    assert snapshot(mirror.tree) == before


@pytest.mark.parametrize(("entry", "is_held"), [({"preset": "arch"}, True), ({"layout": "pacman"}, False)])
def test_archs_packages_need_their_signatures(mirror, entry, is_held):
    mirror.configure(**entry)
    mirror.offer({path: data for path, data in pacman(1).items() if not path.endswith(".sig")})
    assert (".sig, which is missing" in mirror.sync(ok=not is_held)) == is_held


def test_a_pool_behind_a_link_that_leaves_the_repository_is_named_as_a_lasting_cause(mirror):
    mirror.configure(layout="apt")
    mirror.offer({**apt(1), "pool": "../store/pool"})
    assert "pool is a link to ../store/pool, outside the repository" in mirror.sync(ok=False)
    assert not mirror.retry_in


@pytest.mark.parametrize(
    ("preset", "files", "wanted"),
    [
        (
            "ubuntu",
            {
                **apt(1, "noble", Version="24.04"),
                **apt(1, "noble-updates", Version="24.04"),
                **apt(1, "plucky", Version="25.04"),
                **apt(1, "resolute", Version="26.04"),
                **apt(1, "xenial", Version="16.04"),
                "dists/devel": "resolute",
            },
            "Suites: noble\n",
        ),
        (
            "debian",
            {
                **dak(1, "trixie-security", Suite="stable-security", Components="updates/main updates/contrib"),
                **dak(1, "zz-security", Suite="testing-security"),
            },
            "Suites: trixie-security\nComponents: main\nSigned-By: /usr/share/keyrings/debian-archive-keyring.gpg",
        ),
        (
            "fedora",
            rpm(1, "linux/releases/43/Everything/x86_64/os"),
            "repo/linux/releases/$releasever/Everything/$basearch/os/",
        ),
        ("epel", rpm(1, "9/Everything/x86_64"), "repo/$releasever/Everything/$basearch/"),
        ("fedora", {**rpm(1, "9/x86_64"), **rpm(1, "10/x86_64"), **rpm(1, "10/x86_64/debug")}, "repo/10/$basearch/<"),
    ],
    ids=["ubuntu", "debian-security", "fedora", "epel", "another shape"],
)
def test_the_snippet_offers_what_is_published(mirror, preset, files, wanted):
    mirror.configure(preset=preset)
    mirror.offer(files)
    mirror.sync()
    assert wanted in mirror.page


def test_after_a_kill_at_any_change_the_tree_is_valid_and_the_next_run_completes_it(mirror, build):
    mirror.configure(layout=SHAPES[build], grace="0")
    for number in count(1):
        mirror.offer_only(build(number + 1))
        killed = mirror.sync_killed(r"^\w+ os\.(rename|remove|symlink) /", number)
        service.settle(mirror.repository)
        assert "Release files checked" in Audit(mirror.repository, deep=True, rate=0).run()
        mirror.sync()
        mirror.assert_identical()
        if not killed:
            break
    assert number > 8
