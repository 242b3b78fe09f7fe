"""Ranges of ports or minutes, each as its two ends."""

from collections.abc import Iterable

Ranges = list[list[int]]


def merged(ranges: Iterable[Iterable[int]]) -> Ranges:
    """Joined where they overlap."""
    joined: Ranges = []
    for first, last in sorted(map(tuple, ranges)):
        if joined and first <= joined[-1][1]:
            joined[-1][1] = max(joined[-1][1], last)
        else:
            joined.append([first, last])
    return joined


def singles(numbers: Iterable[int]) -> Ranges:
    return [[number, number] for number in numbers]
