import hashlib
import time
import tracemalloc
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import awkward

from mirrorctl.errors import SyncError
from mirrorctl.traffic import access_log, database, hotlink, metrics, top, usage

NOW = 1_700_000_000


def line(path="/a", sent=10, referrer="-", at=NOW, status=200, client="192.0.2.1", ident="-"):
    stamp = time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(at))
    return f'{client} {ident} - [{stamp}] "GET {path} HTTP/1.1" {status} {sent} "{referrer}" "curl"\n'


def append(log, *lines):
    with log.open("a") as file:
        file.writelines(lines)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "access.log"


@pytest.fixture
def tally(tmp_path):
    return database.connect(tmp_path / "tally", f"{usage.SCHEMA}; {hotlink.SCHEMA}")


def read(tally, log):
    return [each.sent for batch in access_log.follow(tally, log) for each in batch]


@pytest.mark.parametrize(
    ("target", "path"),
    [
        *((quote(f"/d/{name}"), f"/d/{name}") for name in awkward.NAMES),
        *((target, "/a/b") for target in ("//a//./b?x=/..", "/x/../a/%62", "http://host/a/b", "/%2fa/b")),
        (r"/caf\xc3\xa9\"\\x41", '/café"\\x41'),
    ],
)
def test_a_path_is_the_one_that_the_server_resolved(target, path):
    assert access_log.parse(line(target).encode()).path == path.encode()


@settings(derandomize=True, max_examples=300)
@given(st.binary(), st.integers(0, 90))
def test_no_line_stops_the_reader(noise, place):
    whole = line(referrer="http://a.example/").encode()
    request = access_log.parse(whole[:place] + noise + whole[place:])
    assert request is None or set(request.site) <= set("abcdefghijklmnopqrstuvwxyz0123456789._-")


def test_each_line_is_read_once_through_halves_rotations_and_truncation(tally, log):
    assert read(tally, log) == []
    append(log, line(sent=1), line(sent=2)[:30])
    assert read(tally, log) == [1]
    append(log, line(sent=2)[30:], "x" * 200_000 + "\n", line(sent=3))
    old = log.rename(log.with_name("access.log.1"))
    append(log, line(sent=4))
    assert read(tally, log) == [2, 3, 4]
    append(old, line(sent=5))
    assert read(tally, log) == [5]
    log.write_text(line(sent=6) + line(sent=7))
    assert read(tally, log) == [6, 7]
    assert read(tally, log) == []


def test_a_reader_that_is_killed_counts_nothing_twice(tally, log, monkeypatch):
    monkeypatch.setattr(access_log, "BATCH", 2)
    append(log, *(line(sent=number) for number in range(5)))
    batches = access_log.follow(tally, log)
    next(batches), next(batches)
    tally.rollback()
    assert read(tally, log) == [2, 3, 4]


def test_memory_and_rows_do_not_grow_with_the_log(tally, log, monkeypatch):
    monkeypatch.setattr(access_log, "BATCH", 100)
    monkeypatch.setattr(usage, "MOST_ROWS", 50)
    peaks = []
    for count in (300, 6000):
        append(log, *(line(f"/{count}/{number}", sent=number) for number in range(count)))
        tracemalloc.start()
        usage.update(tally, {}, log, NOW)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 3 * peaks[0]
    assert tally.execute("SELECT count(*), min(sent) FROM files").fetchone() == (50, 5950)


def test_a_pair_is_cut_off_past_the_threshold_within_the_window_until_it_expires(tally, log, tmp_path):
    table = tmp_path / "blocked"
    policy = hotlink.Policy(str(table), 100, 600, 60, ["ok.example"], "/notice")
    for site in ("hot.example", "notok.example", "www.ok.example", "OK.example."):
        append(log, *[line(sent=51, referrer=f"https://{site}/{page}") for page in "ab"])
    append(log, line(sent=999), line("/notice", 999, "http://hot.example"), line("/b", 100, "http://hot.example"))
    append(log, line("/c", 999, "http://hot.example", NOW - 700), line("/d", 999, "http://hot.example", status=404))
    assert sorted(hotlink.update(tally, policy, log, NOW)) == [("hot.example", b"/a"), ("notok.example", b"/a")]
    more = hotlink.Policy(str(table), 100, 600, 60, ["notok.example"], "")
    assert hotlink.update(tally, more, log, NOW + 59) == []
    assert table.read_text() == hashlib.md5(b"hot.example /a").hexdigest() + " 1\n"
    for later in (61, 62):
        assert hotlink.update(tally, more, log, NOW + later) == []
        assert table.read_text() == ""


def test_top_sizes_the_hot_set_and_shows_names_as_text(tally, log, tmp_path):
    (tmp_path / "hot").write_bytes(bytes(1024))
    append(log, *[line("/hot", 1100)] * 9, line("/%1b[31m%00", 2048, client="2001:db8::1"))
    append(log, line("/old", 99999, at=NOW - 9000), line("/.mirror/health", 99999))
    usage.update(tally, {}, log, NOW)
    rows = [" ".join(row.split()) for row in top.report(tally, str(tmp_path), usage.since(1, NOW), 5)]
    assert rows[2:4] == ["9.7 KiB 9 /hot", r"2.0 KiB 1 /\x1b[31m\x00"]
    assert rows[5:7] == ["9.7 KiB 9 192.0.2.1", "2.0 KiB 1 2001:db8::1"]
    assert rows[-3:] == ["1.0 KiB 80% 1 file", "3.0 KiB 95% 2 files", "3.0 KiB 100% 2 files"]


def test_bytes_are_counted_for_their_repository_and_for_the_cache(tally, log):
    append(log, line("/pub/deb/a", 5, ident="cached"), line("/pub/deb/b", 7), line("/pub/debx", 11))
    usage.update(tally, {"debian": "pub/deb"}, log, NOW)
    totals = {row[:2]: row[2] for row in tally.execute("SELECT * FROM totals")}
    assert [totals[key] for key in (("sent_bytes", "debian"), ("cached_bytes", "debian"), ("sent_bytes", ""))] == [
        12,
        5,
        11,
    ]
    assert metrics.render([("sync_failed", {"repository": 'a"b'}, 1)]).endswith(
        'mirror_sync_failed{repository="a\\"b"} 1\n'
    )


def test_a_tally_of_format_1_opens_and_a_later_one_is_refused(tmp_path, log):
    old = database.connect(
        tmp_path / "old", "CREATE TABLE totals (metric, repository, value, UNIQUE (metric, repository))"
    )
    old.executescript("INSERT INTO totals VALUES ('requests', '', 7); PRAGMA user_version = 1")
    append(log, line())
    usage.update(database.connect(tmp_path / "old", usage.SCHEMA), {}, log, NOW)
    assert old.execute("SELECT value FROM totals WHERE metric = 'requests'").fetchall() == [(8,)]
    old.execute("PRAGMA user_version = 2")
    with pytest.raises(SyncError, match="later release"):
        database.connect(tmp_path / "old", usage.SCHEMA)
