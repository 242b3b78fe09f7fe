"""What the firewall has counted. Only root may ask, so it leaves the sums for the metrics, without any address."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import store

RUNNING = Path("/run/mirror-firewall")
COUNTS = RUNNING / "counts.json"


def sent_to_clients() -> Iterator[tuple[int, str]]:
    return ((each["counter"]["bytes"], each["val"]) for each in _clients("sent"))


def _clients(name: str) -> Iterator[dict[str, Any]]:
    for family in ("ip", "ip6") if RUNNING.exists() else ():
        for found in _list("set", "set", "inet", "mirror", f"{name}_{family}"):
            yield from (element["elem"] for element in found.get("elem", []))


def _list(kind: str, *what: str) -> list[dict[str, Any]]:
    listed = subprocess.run(["/usr/sbin/nft", "--json", "list", *what], capture_output=True, check=False)
    return [item[kind] for item in json.loads(listed.stdout or "{}").get("nftables", []) if kind in item]


def main() -> None:
    COUNTS.unlink(missing_ok=True)
    if RUNNING.exists() and (counters := _list("counter", "counters", "table", "inet", "mirror")):
        counts = {each["name"]: each["packets"] for each in counters}
        counts |= {f"{name}_clients": sum(1 for _client in _clients(name)) for name in ("refused", "throttled")}
        store.replace(COUNTS, json.dumps(counts).encode(), COUNTS.with_suffix(".draft"))


if __name__ == "__main__":
    main()
