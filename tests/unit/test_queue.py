"""When a sync is due, and whose turn it is."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirrorctl import locks, service
from mirrorctl.scheduling import dispatch, requests
from mirrorctl.scheduling.memory import Memory
from mirrorctl.scheduling.schedule import PATIENCE, TURN, Waiting, backoff, decide, due
from mirrorctl.state import State

RAN = {"result": "ok", "started": 1000, "finished": 2000}


@pytest.mark.parametrize(
    ("schedule", "state", "moment"),
    [
        ("1h", {}, 0),
        ("manual", {}, None),
        ("1h", RAN, 5600),
        ("manual", {**RAN, "retry_at": 2060}, 2060),
        ("1h", {**RAN, "retry_at": 2060}, 2060),
        ("manual", {**RAN, "result": "running"}, 0),
        ("1h", {**RAN, "started": 10**9, "finished": 10**9}, 0),
    ],
)
def test_when_a_sync_is_due(mirror, schedule, state, moment):
    mirror.configure(schedule=schedule, jitter="0")
    assert due(mirror.repository, State(**state), 3000, None) == moment


def test_systemd_tells_the_next_of_several_times(mirror):
    mirror.configure(schedule=["*-*-* 15:30 UTC", "*-*-* 03:30 UTC"])
    midnight = 1_800_057_600
    assert dispatch._next_time(mirror.repository, Memory(), midnight + 4 * 3600) == midnight + 15.5 * 3600


def test_retries_start_within_a_minute_and_slow_to_one_an_hour():
    assert list(map(backoff, (1, 2, 3, 7, 1000))) == [60, 120, 240, 3600, 3600]


@given(st.lists(st.tuples(st.integers(0, 100), st.booleans()), max_size=8), st.lists(st.integers(0, 500), max_size=3))
def test_no_more_than_one_extra_sync_runs_and_a_short_one_never_waits_unwatched(waiting, starts):
    queue = [Waiting(f"w{number}", *each) for number, each in enumerate(waiting)]
    decision = decide(queue, {f"r{number}": start for number, start in enumerate(starts)}, 2, 500)
    assert len(starts) + len(decision.start) <= max(2, len(starts))
    assert len(starts) + len(decision.start) + bool(decision.express) <= 3
    if any(each.is_short and each.name not in decision.start for each in queue):
        assert 500 < decision.look_again <= 500 + TURN


def test_a_short_sync_passes_long_ones_and_then_gives_way_to_the_next():
    queue, slow = [Waiting("large", 0, False), Waiting("security", 5, True)], {"a": 0, "b": 0}
    assert decide(queue, slow, 2, PATIENCE).express == "security"
    assert decide(queue, {**slow, "first": 100}, 2, 100 + TURN).give_way == "first"
    assert decide(queue[:1], {**slow, "first": 100}, 2, 100 + TURN).give_way == ""


def test_a_run_that_finds_no_slot_is_queued_and_holds_no_process(mirror):
    mirror.offer({"a": b"x"})
    requests.leave(mirror.repository, requests.FULL)
    first, second, _express = requests.slots(mirror.site)
    with locks.holding(first), locks.holding(second):
        assert service.run(mirror.site, mirror.repository)
        assert (mirror.status.state, (mirror.repository.requests / requests.FULL).exists()) == ("queued", True)
        mirror.sync(requests.EXPRESS)
