"""Read back a role's sockets, timers and path units."""

from collections.abc import Iterator

from ..host import services
from ..plans.common import Units
from .finding import DRIFT, IN_FORCE, Finding


def units(plan: Units) -> Iterator[Finding]:
    needs = services.needs(plan["units"], plan["wanted_by"])
    for unit in plan["units"]:
        if unit in needs["restart"]:
            yield Finding(DRIFT, f"{unit} is not running, or not with its present settings")
        elif unit in needs["reenable"]:
            yield Finding(DRIFT, f"{unit} would not start at boot")
        else:
            yield Finding(IN_FORCE, f"{unit} is running")
