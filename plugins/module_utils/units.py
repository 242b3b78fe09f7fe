"""Sizes, and how they are printed."""

KIB = 1024
MIB = 1024 * KIB
GIB = 1024 * MIB
TIB = 1024 * GIB
PAGE = 4 * KIB


def human(size: float) -> str:
    for unit, name in ((TIB, "TiB"), (GIB, "GiB"), (MIB, "MiB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {name}"
    return f"{round(size / KIB, 1):g} KiB"


def divide_up(total: int, part: int) -> int:
    return -(-total // part)


def power_of_two(at_least: int) -> int:
    return 1 << (at_least - 1).bit_length()
