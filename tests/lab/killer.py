"""Run mirrorctl, and kill it at an exact point: killer.py PATTERN COUNT ARGUMENT...

The kill comes just before the COUNTth of Python's audit events whose "STAGE EVENT FIRST-ARGUMENT" matches.
"""

import re
import signal
import sys
from typing import Any

from mirrorctl.__main__ import main
from mirrorctl.progress import Progress


def arm(pattern: re.Pattern[str], count: int) -> None:
    stage, announce = "", Progress.stage

    def note(self: Progress, name: str) -> None:
        nonlocal stage
        announce(self, name)
        stage = name

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal count
        if event.startswith(("os.", "open", "subprocess.")) and pattern.search(f"{stage} {event} {arguments[0]}"):
            count -= 1
            if not count:
                signal.raise_signal(signal.SIGKILL)

    Progress.stage = note  # type: ignore[method-assign]
    sys.addaudithook(watch)


if __name__ == "__main__":
    arm(re.compile(sys.argv.pop(1)), int(sys.argv.pop(1)))
    sys.exit(main())
