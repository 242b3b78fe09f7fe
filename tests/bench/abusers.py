"""Runs in a container: abusers.py ADDRESSES ROUNDS prints apt's p99 in ms, quiet and among them, and what they got."""

import heapq
import json
import multiprocessing
import os
import random
import resource
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from multiprocessing.sharedctypes import Synchronized
from statistics import median

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import Target

from bench.pulls import Pulls

SECONDS, WARM_UP = 6, 4
PAUSE = 2  # seconds at most, before one that has ended or was refused asks again
UPGRADE = [scratch.SMALL, "214k", *["71k"] * 10]


def upgrade() -> float:
    """How long an index and eleven packages take over one connection."""
    start = time.monotonic()
    with closing(HTTPConnection("127.0.0.1", timeout=60)) as connection:
        for name in UPGRADE:
            connection.request("GET", f"/{scratch.FOLDER}/{name}")
            assert len(connection.getresponse().read()) == scratch.SIZES[name]
    return (time.monotonic() - start) * 1000


def p99() -> float:
    end, times = time.monotonic() + SECONDS, []
    while time.monotonic() < end:
        times.append(upgrade())
        time.sleep(0.02)
    return sorted(times)[len(times) * 99 // 100]


def abuse(addresses: int, received: "Synchronized[float]") -> None:
    """Each address pulls the image at full speed, again and again. 250 of them make a network."""
    os.nice(10)  # They stand for other people's machines.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    clients, dice = Pulls(Target("127.0.0.1")), random.Random(0)
    due = sorted(
        (time.monotonic() + dice.uniform(0, PAUSE), f"127.20.{n // 250}.{n % 250 + 1}") for n in range(addresses)
    )
    while True:
        while due and due[0][0] <= time.monotonic():
            clients.start(scratch.LARGE, heapq.heappop(due)[1])
        count, ended = clients.advance(0.002)
        received.value += count
        for pull in ended:
            heapq.heappush(due, (time.monotonic() + dice.uniform(0, PAUSE), pull.source))


def main(addresses: int, rounds: int) -> None:
    results = []
    for _round in range(rounds):
        quiet, received = p99(), multiprocessing.Value("d")
        crowd = multiprocessing.get_context("fork").Process(target=abuse, args=(addresses, received))
        crowd.start()
        time.sleep(WARM_UP)
        before, start = received.value, time.monotonic()
        results.append((quiet, p99(), (received.value - before) / (time.monotonic() - start)))
        crowd.kill()
        crowd.join()
        time.sleep(2)
    print(json.dumps([median(column) for column in zip(*results, strict=True)]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
