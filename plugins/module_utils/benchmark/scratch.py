"""The files that a benchmark reads. Their content is known, so a client can check it without a copy."""

import os
import random
import shutil
from functools import cache
from pathlib import Path

from ..host.system import HostError, attempt, run
from ..units import KIB, MIB, human

FOLDER = ".benchmark-mirrorsmith"  # It must not look like a sync's work file, which no server gives out.
SMALL, LARGE = "1k", "200m"
SIZES = {SMALL: KIB, "71k": 71 * KIB, "214k": 214 * KIB, "60m": 60 * MIB, LARGE: 200 * MIB}
PERIOD = 1_000_003  # a prime, so that a block in the wrong place does not look right
JANITOR = "mirror-benchmark-cleanup"
LEAVES = 20_000


@cache
def _pattern() -> bytes:
    return random.Random(0).randbytes(PERIOD) * 2


def content(position: int, length: int) -> bytes:
    """Up to PERIOD bytes of any scratch file."""
    return _pattern()[position % PERIOD : position % PERIOD + length]


def folder(root: str) -> Path:
    return Path(root, FOLDER)


def fill(directory: Path, readers: int, each: int) -> None:
    """A file of each size to download, one for each reader of the disk, and a tree to walk."""
    for name, size in {**SIZES, **{f"read.{number}": each for number in range(readers)}}.items():
        with (directory / name).open("xb") as file:
            file.writelines(content(start, min(PERIOD, size - start)) for start in range(0, size, PERIOD))
            os.fsync(file.fileno())
    for number in range(LEAVES if readers else 0):
        leaf = directory / "walk" / str(number // 2000) / str(number // 20) / str(number)
        leaf.parent.mkdir(parents=True, exist_ok=True)
        leaf.touch()


def create(root: str, readers: int, each: int, lifetime: int) -> None:
    """The node removes the files by itself after `lifetime` seconds, in case the controller never does."""
    remove(root)
    needed, free = sum(SIZES.values()) + readers * each, shutil.disk_usage(root).free
    if needed > free // 2:
        raise HostError(
            f"The scratch files take {human(needed)}, which is over half of the {human(free)} free in {root}. "
            "Lower benchmark_size, or make room."
        )
    timer = [f"--unit={JANITOR}", f"--on-active={lifetime}", "--timer-property=AccuracySec=1s", "--collect"]
    run("systemd-run", *timer, "rm", "-rf", "--one-file-system", str(folder(root)))
    os.umask(0o022)
    folder(root).mkdir(parents=True)
    fill(folder(root), readers, each)


def remove(root: str) -> None:
    if folder(root).exists():
        shutil.rmtree(folder(root))
    attempt("systemctl", "stop", f"{JANITOR}.timer")


def evict(directory: Path) -> None:
    """Drop the readers' files, and no others, from the page cache."""
    for path in directory.glob("read.*"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
