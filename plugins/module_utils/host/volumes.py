"""Whether a mounted filesystem still works. One that has shut down goes on answering from the page cache."""

import errno
import mmap
import os
from collections.abc import Iterator
from itertools import islice

from ..units import PAGE

BROKEN = (errno.EIO, errno.EUCLEAN, errno.ENOTCONN)
TRIES = 3  # One file may lie on a bad sector.


def read_error(mount_point: str, all_mount_points: list[str]) -> str:
    """Empty for a filesystem that can be read."""
    try:
        os.listdir(mount_point)
        errors = list(map(_read_from_disk, islice(_files(mount_point, all_mount_points), TRIES)))
    except OSError as error:
        errors = [_if_broken(error)]
    return errors[0] if errors and all(errors) else ""


def _files(top: str, left_out: list[str]) -> Iterator[str]:
    with os.scandir(top) as entries:
        for entry in entries:
            if entry.is_file(follow_symlinks=False) and entry.stat().st_size:
                yield entry.path
            elif entry.is_dir(follow_symlinks=False) and entry.path not in left_out:
                yield from _files(entry.path, left_out)


def _read_from_disk(path: str) -> str:
    try:
        with open(os.open(path, os.O_RDONLY | os.O_DIRECT), "rb", buffering=0) as file, mmap.mmap(-1, PAGE) as aligned:
            file.readinto(aligned)
    except OSError as error:
        return _if_broken(error)
    return ""


def _if_broken(error: OSError) -> str:
    """A sync may have removed the file, and not every filesystem has direct reads."""
    return str(error.strerror) if error.errno in BROKEN else ""
