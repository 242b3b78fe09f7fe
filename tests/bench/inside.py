"""Runs in a container: inside.py WORK ARGUMENTS takes its arguments and prints its result as JSON."""

import json
import os
import re
import selectors
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import rates, scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.crowd import EACH, Crowd
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import Target, keep_knocking
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.system import read, run

FILES = scratch.folder("/srv/mirror")
LONG = "long"
LOOPBACK = Target("127.0.0.1")


def fill(readers: int, each: int) -> None:
    FILES.mkdir(parents=True)
    scratch.fill(FILES, readers, each)
    (FILES / LONG).write_bytes((FILES / scratch.LARGE).read_bytes() * 5)  # A distant client does not finish it.


def servers() -> list[Path]:
    return [path.parent for path in Path("/proc").glob("*/comm") if read(path) in ("lighttpd", "apache2", "nginx")]


def server_memory() -> int:
    return (
        sum(int(kib) for each in servers() for kib in re.findall(r"^Pss: +(\d+)", read(each / "smaps_rollup"), re.M))
        << 10
    )


def kernel_memory() -> float:
    """Half of the slabs are the clients' sockets. The stacks and page tables are nearly all the server's."""
    kib = {name: int(size) for name, size in re.findall(r"^(\w+): +(\d+)", read("/proc/meminfo"), re.M)}
    return (kib["Slab"] / 2 + kib["KernelStack"] + kib["PageTables"]) * 1024


def socket_memory(port: int) -> int:
    """What the server's ends count against net.ipv4.tcp_mem."""
    listed = run("ss", "--tcp", "--memory", "--numeric", "state", "established", f"sport = :{port}")
    return sum(sum(map(int, sizes)) for sizes in re.findall(r"skmem:\(r(\d+),.*?,f(\d+),w(\d+)", listed))


def ticks() -> list[int]:
    """The processor time of the server, of idling, and in all."""
    own = sum(int(field) for each in servers() for field in read(each / "stat").split()[13:15])
    machine = list(map(int, read("/proc/stat").split()[1:9]))
    return [own, machine[3] + machine[4], sum(machine)]


def crowd(
    downloads: int, seconds: int, arrivals: int, tls: bool = False, address: str = "", reload: str = ""
) -> dict[str, Any]:
    """From another host, each client has two downloads."""
    target = Target(address or LOOPBACK.address, 443 if tls else 80, tls)
    outside = [f"10.214.{client // 250}.{client % 250 + 1}" for client in range(downloads // 2 + 1)]
    sources = outside if address else [f"127.1.0.{number + 1}" for number in range(downloads // EACH + 1)]
    slow, idle = Crowd(target, downloads, seconds, sources, arrivals), kernel_memory()
    with slow.holding():
        reloads = " && ".join([f"sleep 5 && systemctl reload {reload}"] * 3) if reload else "true"
        before = ticks()
        with subprocess.Popen(reloads, shell=True) as reloading:
            knocks = keep_knocking(target, seconds)
        assert reloading.returncode == 0
        own, rest, total = (after - was for after, was in zip(ticks(), before, strict=True))
        memory = {"server": server_memory(), "kernel": kernel_memory() - idle + socket_memory(target.port)}
    return {"held": slow.held, **asdict(knocks), **memory, "server_busy": own / total, "busy": 1 - rest / total}


def rate(name: str, connections: int, seconds: int) -> dict[str, Any]:
    return asdict(rates.request_rate(LOOPBACK, name, connections, seconds))


def growth(requests: int) -> list[int]:
    """The server's memory after a tenth as many requests, and after all."""
    sizes = []
    for left in (requests // 10, requests):
        while left > 0:
            left -= rates.request_rate(LOOPBACK, scratch.SMALL, 64, 3).requests
        sizes.append(server_memory())
    return sizes


def pull(names: list[str], warm_up: float, seconds: float, address: str = LOOPBACK.address) -> float:
    """The bytes a second of a client for each name, at full speed. They arrive through the first half of the warm-up.

    Each starts again when it has finished, but for the readers' files, which would then be cached.
    """
    target, clients, buffer, received = Target(address), selectors.DefaultSelector(), bytearray(1 << 20), 0

    def fetch(name: str) -> None:
        clients.register(target.open(wait=False), selectors.EVENT_WRITE, name)

    start, waiting = time.monotonic() + warm_up, list(names)
    while (now := time.monotonic()) < start + seconds:
        while len(waiting) > max(2 * (start - now) / warm_up - 1, 0) * len(names):
            fetch(waiting.pop())
        for key, events in clients.select(0.01):
            count = 0
            with suppress(ConnectionError):
                if events == selectors.EVENT_WRITE:
                    os.write(key.fd, target.request(key.data))
                    clients.modify(key.fileobj, selectors.EVENT_READ, key.data)
                    continue
                count = os.readv(key.fd, [buffer])
            received += count * (now > start)
            if not count:
                clients.unregister(key.fileobj)  # which closes it, as nothing else refers to it
                if not key.data.startswith("read."):
                    waiting.append(key.data)
    return received / seconds


def rush(names: list[str], seconds: int) -> dict[str, Any]:
    """Small requests, among clients at full speed. The readers' files start cold."""
    scratch.evict(FILES)
    with ProcessPoolExecutor(1) as pool:
        pulled = pool.submit(pull, names, 6, seconds)
        time.sleep(6)
        return {**asdict(keep_knocking(LOOPBACK, seconds)), "speed": pulled.result()}


if __name__ == "__main__":
    work: Any = {each.__name__: each for each in (fill, crowd, rate, growth, pull, rush, server_memory)}[sys.argv[1]]
    print(json.dumps(work(**json.loads(sys.argv[2]))))
