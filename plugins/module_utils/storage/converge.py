"""Take one role's steps, probing afresh before each, so that no write rests on an old look at the disks."""

import fcntl
from collections.abc import Iterator

from ..host.system import HostError, run
from . import actions
from .decide import decide
from .model import Decision, Request, Step
from .probe import Probe

LOCK = "/run/mirror-storage.lock"  # against another run, and the raid role's mirror-start-arrays


def converge(request: Request, *, dry_run: bool) -> Iterator[str]:
    """Yield the summary of each step as it is done."""
    if dry_run:
        yield from (step.summary for step in _own_steps(request, decide(request, Probe())))
        return
    with open(LOCK, "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield from _take_steps(request)


def _take_steps(request: Request) -> Iterator[str]:
    probe = Probe()
    decision = decide(request, probe)
    steps = _own_steps(request, decision)
    if not decision.names.items() <= probe.state.names.items():
        probe.state.names.update(decision.names)
        probe.state.save()
        yield "remember the disks by their stable paths"
    done: list[Step] = []
    while steps:
        step = steps[0]
        if step.arguments.get("device", "") is None:
            raise HostError(f"Can't {step.summary}: its device is not built. Apply raid and cache_disk first.")
        if step in done:
            raise HostError(f"Tried to {step.summary}, but the host does not show it. See the kernel's log.")
        try:
            getattr(actions, step.action)(**step.arguments)
        except (HostError, OSError) as error:
            raise HostError(f"Could not {step.summary}: {error}") from error
        done.append(step)
        yield step.summary
        run("udevadm", "settle")
        steps = _own_steps(request, decide(request, Probe()))


def _own_steps(request: Request, decision: Decision) -> list[Step]:
    if decision.problems:
        raise HostError("\n".join(decision.problems))
    return [step for step in decision.steps if step.role == request.role]
