"""Ask systemd what a calendar expression means."""

import re
import subprocess
from datetime import datetime


def first_after(calendars: list[str], moment: float) -> float:
    """0 if none of them comes again."""
    command = ["systemd-analyze", "calendar", f"--base-time=@{int(moment)}", "--", *calendars]
    said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    found = re.findall(r"(?:Next elapse|\(in UTC\)): \w+ (\S+ \S+) UTC$", said, re.M)
    return min((datetime.fromisoformat(f"{each}Z").timestamp() for each in found), default=0)
