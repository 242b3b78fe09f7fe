"""Runs on the node: stopwatch.py COMMAND... prints what the command cost, and what it said, as JSON."""

import json
import re
import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def watch_memory(pid: int, peaks: list[int]) -> None:
    """The kernel's own total would be that of the largest child."""
    with suppress(OSError):
        while found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            peaks.append(int(found[1]) * 1024)
            time.sleep(0.05)


def main(command: list[str]) -> None:
    start, peaks = time.monotonic(), [0]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        threading.Thread(target=watch_memory, args=(process.pid, peaks), daemon=True).start()
        said = process.communicate()[0]
    if process.returncode:
        sys.exit(said)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    times = {"seconds": time.monotonic() - start, "processor": used.ru_utime + used.ru_stime}
    print(json.dumps({**times, "own_memory": max(peaks), "largest_memory": used.ru_maxrss * 1024, "said": said}))


if __name__ == "__main__":
    main(sys.argv[1:])
