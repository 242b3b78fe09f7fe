"""Runs in a container: inside.py WORK ARGUMENTS takes its arguments and prints its result as JSON."""

import json
import multiprocessing
import re
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import rates, scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.crowd import EACH, Crowd
from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark.target import Target, keep_knocking, trusting
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.system import read, run

from bench.pulls import Pulls

FILES = scratch.folder("/srv/mirror")
LONG = "long"


def target_at(tls: bool = False, address: str = "") -> Target:
    return Target(address or "127.0.0.1", 443 if tls else 80, tls)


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
    """The processor time of the server, of the crowd's readers, of idling, and in all."""
    readers = [Path("/proc", str(child.pid)) for child in multiprocessing.active_children()]
    own, clients = (
        sum(int(field) for each in processes for field in read(each / "stat").split()[13:15])
        for processes in (servers(), readers)
    )
    machine = list(map(int, read("/proc/stat").split()[1:9]))
    return [own, clients, machine[3] + machine[4], sum(machine)]


def crowd(downloads: int, arrivals: int, tls: bool = False, address: str = "", reload: str = "") -> dict[str, Any]:
    """From another host, each client has two downloads."""
    target = target_at(tls, address)
    outside = [f"10.214.{client // 250}.{client % 250 + 1}" for client in range(downloads // 2 + 1)]
    sources = outside if address else [f"127.1.0.{number + 1}" for number in range(downloads // EACH + 1)]
    slow, idle = Crowd(target, downloads, sources=sources, arrivals=arrivals), kernel_memory()
    with slow.holding():
        reloads = " && ".join([f"sleep 5 && systemctl reload {reload}"] * 3) if reload else "true"
        before = ticks()
        with subprocess.Popen(reloads, shell=True) as reloading:
            knocks = keep_knocking(target, slow.seconds)
        assert reloading.returncode == 0
        own, clients, rest, total = (after - was for after, was in zip(ticks(), before, strict=True))
        memory = {"server": server_memory(), "kernel": kernel_memory() - idle + socket_memory(target.port)}
    busy = {"server_busy": own / total, "clients_busy": clients / total, "busy": 1 - rest / total}
    return {"held": slow.held, **asdict(knocks), **memory, **busy}


def rate(name: str, connections: int, seconds: int, tls: bool = False) -> dict[str, Any]:
    return asdict(rates.request_rate(target_at(tls), name, connections, seconds))


def growth(requests: int) -> list[int]:
    """The server's memory after a tenth as many requests, and after all."""
    sizes = []
    for left in (requests // 10, requests):
        while left > 0:
            left -= rates.request_rate(target_at(), scratch.SMALL, 64, 3).requests
        sizes.append(server_memory())
    return sizes


def pull(names: list[str], warm_up: float, seconds: float, address: str = "", tls: bool = False) -> float:
    """The bytes a second of a client for each name, at full speed. They arrive through the first half of the warm-up.

    Each starts again when it has finished, but for the readers' files, which would then be cached.
    """
    clients, received = Pulls(target_at(tls, address)), 0
    start, waiting = time.monotonic() + warm_up, list(names)
    while (now := time.monotonic()) < start + seconds:
        while len(waiting) > max(2 * (start - now) / warm_up - 1, 0) * len(names):
            clients.start(waiting.pop())
        count, ended = clients.advance(0.01)
        received += count * (now > start)
        waiting += [each.name for each in ended if not each.name.startswith("read.")]
    return received / seconds


def rush(names: list[str], seconds: int, warm_up: int = 6, tls: bool = False) -> dict[str, Any]:
    """Small requests, among clients at full speed. The readers' files start cold."""
    scratch.evict(FILES)
    with ProcessPoolExecutor(1) as pool:
        pulled = pool.submit(pull, names, warm_up, seconds, tls=tls)
        time.sleep(warm_up)
        return {**asdict(keep_knocking(target_at(tls), seconds)), "speed": pulled.result()}


def resumption(clients: int, unit: str) -> list[float]:
    """The share of sessions that are resumed: at once, and after a reload. Half are of each version of TLS."""
    target = target_at(tls=True)

    def visit(context: ssl.SSLContext, session: ssl.SSLSession | None) -> tuple[ssl.SSLSession | None, bool]:
        with context.wrap_socket(socket.create_connection((target.address, target.port)), session=session) as link:
            link.sendall(target.request(scratch.SMALL))
            assert link.recv(4096).startswith(b"HTTP/1.1 200")
            return link.session, bool(link.session_reused)

    def resumed() -> float:
        with ThreadPoolExecutor(16) as pool:
            return sum(is_resumed for _session, is_resumed in pool.map(visit, contexts, sessions)) / clients

    contexts = []
    for version in (ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3):
        context = trusting()
        context.maximum_version = version
        contexts += [context] * (clients // 2)
    sessions = [visit(context, None)[0] for context in contexts]
    at_once = resumed()
    run("sh", "-c", f"systemctl reload {unit} && sleep 5")
    return [at_once, resumed()]


if __name__ == "__main__":
    work: Any = {each.__name__: each for each in (fill, crowd, rate, growth, pull, rush, resumption)}[sys.argv[1]]
    print(json.dumps(work(**json.loads(sys.argv[2]))))
