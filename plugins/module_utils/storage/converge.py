"""Take one role's steps, probing afresh before each, so that no write rests on an old look at the disks."""

from collections.abc import Iterator

from ..host.system import HostError, run
from . import actions
from .decide import decide
from .model import Decision, Layout, Step
from .probe import Probe


def converge(layout: Layout, *, dry_run: bool) -> Iterator[str]:
    """Yield the summary of each step as it is done."""
    probe = Probe()
    decision = decide(layout, probe)
    steps = _own_steps(layout, decision)
    if dry_run:
        yield from (step.summary for step in steps)
        return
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
        steps = _own_steps(layout, decide(layout, Probe()))


def _own_steps(layout: Layout, decision: Decision) -> list[Step]:
    if decision.problems:
        raise HostError("\n".join(decision.problems))
    return [step for step in decision.steps if step.role == layout.role]
