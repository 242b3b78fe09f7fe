"""Requests a second, by wrk."""

import json
import os
import tempfile
from dataclasses import dataclass

from ..host.system import run
from .target import Target

SUMMARY = """
done = function(summary, latency)
  local e = summary.errors
  io.write(string.format("\\n[%d, %d, %.0f, %d, %d]", summary.requests, e.connect + e.read + e.write + e.status,
    summary.bytes, summary.duration, latency:percentile(99)))
end
"""


@dataclass
class Rate:
    requests: int
    errors: int
    per_second: float
    speed: float  # bytes a second
    p99: float  # in milliseconds


def request_rate(target: Target, name: str, connections: int, seconds: int) -> Rate:
    threads = min(connections, max(len(os.sched_getaffinity(0)) // 2, 1))
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(SUMMARY)
        script.flush()
        load = [f"--threads={threads}", f"--connections={connections}", f"--duration={seconds}"]
        output = run("wrk", *load, f"--timeout={seconds + 1}", f"--script={script.name}", target.url(name))
    requests, errors, received, microseconds, p99 = json.loads(output.splitlines()[-1])
    took = microseconds / 1e6
    return Rate(requests, errors, max(requests - errors, 0) / took, received / took, p99 / 1000)
