"""What a small package costs a front-end, with and without its cache of names."""

import statistics
import time

from lab import fleet, scenarios
from lab.node import Node
from lab.shell import say

from bench.sheet import Sheet, heading, row

FOLDER = "deep/pool/main/p"
PACKAGES, ROUNDS = 100, 5
REQUESTS = f"curl -sf 'http://127.0.0.1/{FOLDER}/[1-{PACKAGES}]/package.deb?[1-{ROUNDS}]' >/dev/null"


def benchmark(release: str, verdicts: Sheet) -> None:
    say(f"Building a Debian {release} back-end and a front-end, in VMs")
    scenarios.destroy("fleet")
    try:
        fleet.create_vms(release, ["store", "front2"])
        store = Node("fleet", fleet.vm("store"))
        store.inventory = store.inventory.with_name("pair")
        store.play("site")
        measure(store, verdicts)
    finally:
        scenarios.destroy("fleet")


def measure(store: Node, verdicts: Sheet) -> None:
    front, calls = fleet.vm("front2"), {}
    make = 'mkdir -p "$0" && head -c 1024 /dev/zero >"$0/package.deb"'
    store.sh(f"seq -f /srv/mirror/{FOLDER}/%g {PACKAGES} | xargs -n1 sh -c '{make}'")
    heading("`lookupcache`", "Calls for a request", "Requests a second")
    for lookups in ("none", "pos"):
        store.play(
            "site", "--limit=front2", "--tags=nfs_client", nfs_client_lookup_cache=lookups, mirror_allow_restart=True
        )
        Node("fleet", front).wait_until_serving()
        front.sh(REQUESTS)
        before, seconds = fleet.nfs_calls(front), []
        for _ in range(5):
            start = time.monotonic()
            front.sh(REQUESTS)
            seconds.append(time.monotonic() - start)
        calls[lookups] = (fleet.nfs_calls(front) - before) / (len(seconds) * PACKAGES * ROUNDS)
        row([lookups, f"{calls[lookups]:.1f}", f"{PACKAGES * ROUNDS / statistics.median(seconds):.0f}"])
    verdicts.ratio("NFS calls for a warm package", calls["pos"], most=3)
