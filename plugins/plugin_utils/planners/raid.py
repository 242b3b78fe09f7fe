"""The raid role's plan."""

import re

from ...module_utils.host.facts import Host
from ...module_utils.plans.storage import RaidPlan
from ...module_utils.units import KIB, PAGE, human
from ..inputs.schema import raid
from .common.planner import Questions
from .common.storage import Storage

MDADM_DEFAULTS = "/etc/default/mdadm"


class Raid(Storage[RaidPlan]):
    def ask(self) -> Questions:
        return {**super().ask(), "calendars": [self.inputs.get(raid.scrub_schedule)], "texts": [MDADM_DEFAULTS]}

    def plan(self, host: Host) -> RaidPlan:
        shared, schedule = self.shared(host), self.inputs.get(raid.scrub_schedule)
        if schedule in host.bad_calendars and host.systemd:
            self.inputs.reject(raid.scrub_schedule, "Use a systemd calendar, such as monthly or 'Sun 02:00'.")
        if not (speed := self.inputs.get(raid.rebuild_speed)):
            self.inputs.reject(raid.rebuild_speed, "That is a floor, not a limit. Use a rate such as 50 MB/s.")
        if shared["has_arrays"]:
            self.derive("rebuild", f"at least {human(speed * KIB)}/s", "md would yield to readers down to 1 MB/s")
            self.derive("scrub", schedule, "finds bad sectors while redundancy can still mend them")
        return {
            **shared,
            "schedule": schedule,
            "continues_at": _just_after(schedule),
            "has_cron_scrub": "AUTOCHECK=true" in host.texts.get(MDADM_DEFAULTS, "").splitlines(),
            "mail": self.inputs.optional(raid.mail),
            "rebuild_speed": speed,
            "stripe_cache_pages": host.memory // 64 // PAGE,
        }


def _just_after(schedule: str) -> str:
    """Five minutes after its time of day. A word such as "monthly" means midnight."""
    time = re.search(r"(\d+):(\d+)", schedule)
    hours, minutes = divmod((int(time[1]) * 60 + int(time[2]) if time else 0) + 5, 60)
    return f"{hours % 24:02}:{minutes:02}"


PLANNER = Raid
