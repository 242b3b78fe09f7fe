import json

from mirrorctl import edge
from mirrorctl.pages import change_lists
from mirrorctl.publishing import notices, order


def record(mirror, path):
    notices.Notice([path]).send(mirror.repository)
    change_lists.publish(mirror.site, mirror.repository)


def lists(mirror, key="paths"):
    directory = mirror.site.root / ".mirror/changes"
    index = json.loads((directory / "index.json").read_text())
    assert len(list(directory.iterdir())) == index["last"] - index["first"] + 2
    numbers = range(index["first"], index["last"] + 1)
    return [json.loads((directory / f"{number}.json").read_text())[key] for number in numbers]


def test_each_sync_lists_what_it_added_replaced_and_removed(mirror):
    mirror.configure(max_deletions="100%")
    mirror.offer({"a b": b"1", "d/gone": b"1", "d/same": b"1", "latin\udce9": b"1"})
    mirror.sync()
    mirror.sync()
    mirror.offer({"a b": b"22", "d/gone": None})
    mirror.sync()
    assert lists(mirror) == [
        ["/repo/a%20b", "/repo/d/gone", "/repo/d/same", "/repo/latin%E9"],
        ["/repo/a%20b", "/repo/d/gone"],
    ]


def test_a_sync_that_is_killed_while_it_publishes_still_lists_its_changes(mirror):
    mirror.offer({"one": b"1", "two": b"1"})
    assert mirror.sync_killed("^publishing os.rename .*/new/", 2)
    mirror.sync()
    assert lists(mirror) == [["/repo/one", "/repo/two"]]


def test_no_list_names_what_a_client_can_not_list(mirror):
    mirror.offer({"open": b"1", "next/unannounced": b"1", "closing/known": b"1"})
    (mirror.upstream / "next").chmod(0o750)
    mirror.sync()
    mirror.offer({"next/unannounced": b"22", "next/more": b"1", "closing/unannounced": b"1"})
    (mirror.upstream / "closing").chmod(0o750)
    mirror.sync()
    assert lists(mirror) == [["/repo/closing/known", "/repo/open"], []]
    assert lists(mirror, "prefixes") == [[], ["/repo/closing/"]]


def test_a_great_many_changes_make_a_small_list_and_a_small_journal(mirror, monkeypatch):
    monkeypatch.setattr(notices, "MOST_PATHS", 5)
    monkeypatch.setattr(order, "MOST_STEPS", 4)
    for content in (b"1", b"22"):
        mirror.offer({f"file{number}": content for number in range(9)})
        mirror.sync()
        mirror.assert_identical()
    assert (lists(mirror), lists(mirror, "prefixes")) == ([[]], [["/repo/"]])
    is_old = edge._named_in([{"paths": [], "prefixes": ["/repo/"]}])
    assert (is_old(b"/repo/file1"), is_old(b"/repository/file1")) == (True, False)


def test_only_the_latest_lists_are_kept(mirror, monkeypatch):
    monkeypatch.setattr(change_lists, "KEPT", 2)
    for name in "abcd":
        record(mirror, name)
    assert lists(mirror) == [["/repo/c"], ["/repo/d"]]


def test_format_1_opens(mirror, tmp_path):
    (mirror.site.root / ".mirror/changes").mkdir()
    index = mirror.site.root / ".mirror/changes/index.json"
    index.write_text('{"format": 1, "series": "abc", "first": 1, "last": 4}')
    record(mirror, "new")
    assert json.loads(index.read_text()) == {"format": 1, "series": "abc", "first": 1, "last": 5}
    (tmp_path / "position").write_text('{"format": 1, "series": {"abc": 4}}')
    assert edge.Position.load(tmp_path / "position").series == {"abc": 4}
