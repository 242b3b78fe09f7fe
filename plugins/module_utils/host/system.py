"""Commands and small files on the managed host."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LC_ALL": "C.UTF-8"}


class HostError(Exception):
    """Something on the host went wrong. The message is for the operator."""


def attempt(*command: str) -> subprocess.CompletedProcess[str]:
    """Run a command that may fail. One that is not installed ends with status 127."""
    return subprocess.run(
        ["env", *command],
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def run(*command: str) -> str:
    done = attempt(*command)
    if done.returncode:
        raise HostError(f"`{shlex.join(command)}` failed: {done.stderr.strip() or done.stdout.strip()}")
    return done.stdout


def read(path: str | Path) -> str:
    """The stripped text of a file, or "" if it has none to give, as is common in /proc and /sys."""
    try:
        return Path(path).read_text(encoding="utf-8", errors="surrogateescape").strip()
    except OSError:
        return ""


def replace(path: str | Path, content: str) -> None:
    """Replace a world-readable file, so that a crash leaves either the old one or the new one."""
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=target.parent, prefix=f".{target.name}.", delete=False) as new:
        new.write(content.encode(errors="surrogateescape"))
        new.flush()
        os.fchmod(new.fileno(), target.stat().st_mode if target.exists() else 0o644)
        os.fsync(new.fileno())
    os.replace(new.name, target)
