"""Runs on the node: stopwatch.py COMMAND... prints its seconds, and the peak bytes of its largest process."""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.monotonic()
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    print(time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
