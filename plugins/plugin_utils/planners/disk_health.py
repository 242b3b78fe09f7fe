"""The disk_health role's plan."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.common import Off
from ...module_utils.plans.storage import DiskHealthPlan
from ..inputs.schema import disk_health, mirror
from .common.planner import Planner, Questions

TIMERS = ["mirror-disks.timer", "mirror-self-tests.timer"]


class DiskHealth(Planner[DiskHealthPlan | Off]):
    def ask(self) -> Questions:
        return {"calendars": [self.inputs.get(disk_health.test_schedule)]}

    def plan(self, host: Host) -> DiskHealthPlan | Off:
        schedule, days = self.inputs.get(disk_health.test_schedule), self.inputs.get(disk_health.long_test_days)
        if schedule in host.bad_calendars and host.systemd:
            self.inputs.reject(disk_health.test_schedule, "Use a systemd calendar, such as '03:00' in quotes.")
        if host.container or not self.inputs.get(mirror.disk_health):
            return Off(wanted=False, needed=TIMERS[0] in host.units)
        self.derive("self-tests", schedule, f"a short one each day, and a long one in {days} days")
        return DiskHealthPlan(
            wanted=True,
            needed=True,
            units=TIMERS,
            wanted_by=["timers.target"],
            schedule=schedule,
            long_test_days=days,
        )


PLANNER = DiskHealth
