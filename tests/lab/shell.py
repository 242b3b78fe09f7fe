"""Where the lab keeps its files, and how it runs commands on this machine."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
STATE = PROJECT / ".lab"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "mirrorsmith"
SUDO = [] if os.geteuid() == 0 else ["sudo"]
DOCKER = [*SUDO, "docker"]


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Run a command and return its output. Its errors go to the terminal."""
    return subprocess.run(command, check=True, text=True, cwd=cwd, stdout=subprocess.PIPE).stdout.strip()


def run_quietly(*command: str | Path) -> None:
    """Run a command that talks a lot, and show what it said only if it fails."""
    done = subprocess.run(command, check=False, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        print(done.stdout, file=sys.stderr)
    done.check_returncode()


def say(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)


def wait_for(condition: Callable[[], object], what: str, seconds: float = 180) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(1)


def ssh_key() -> Path:
    """The private key that every lab host accepts."""
    key = CACHE / "id_ed25519"
    if not key.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "mirrorsmith-lab", "-f", key)
    return key
