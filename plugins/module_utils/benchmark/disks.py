"""How fast the scratch files are read, and their directories walked."""

import json
import os
import time
from pathlib import Path

from ..host.system import run
from ..units import MIB

DROP_CACHES = Path("/proc/sys/vm/drop_caches")
MODES = {
    "cold": ["--invalidate=1"],
    "cached": ["--invalidate=0", "--pre_read=1", "--time_based"],
    "direct": ["--direct=1", "--time_based"],  # Read-ahead would hide the size of a read.
}


def read_rate(directory: Path, mode: str, readers: int, each: int, block: int, seconds: int) -> float:
    """MiB a second, of readers that each go through a file of their own."""
    files = [f"--directory={directory}", "--filename_format=read.$jobnum", "--readonly", "--allow_file_create=0"]
    work = ["--rw=read", f"--bs={block}", f"--size={each}", f"--numjobs={readers}", f"--runtime={seconds}"]
    report = ["--thread", "--group_reporting", "--output-format=json"]
    output = run(
        "timeout", "--signal=KILL", str(seconds + 300), "fio", *report, "--name=read", *files, *work, *MODES[mode]
    )
    return float(json.loads(output)["jobs"][0]["read"]["bw_bytes"] / MIB)


def walk_rates(directory: Path, seconds: int) -> dict[str, float]:
    """Files a second, as a sync looks at them. A container can't drop inodes, so it has no cold figure."""
    rates = {}
    if os.access(DROP_CACHES, os.W_OK):
        run("sync", "--file-system", str(directory))
        DROP_CACHES.write_text("2")
        rates["cold"] = _walk(directory / "walk", seconds)
    return {**rates, "cached": _walk(directory / "walk", seconds)}


def _walk(top: Path, seconds: int) -> float:
    start, seen = time.monotonic(), 0
    for parent, _directories, names in os.walk(top):
        seen += len([os.lstat(f"{parent}/{name}") for name in names])
        if seen and time.monotonic() > start + seconds:
            break
    return seen / (time.monotonic() - start)
