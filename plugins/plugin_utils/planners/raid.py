"""The raid role's plan."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.storage import RaidPlan
from ..inputs.schema import raid
from .common.planner import Questions
from .common.storage import Storage


class Raid(Storage[RaidPlan]):
    def ask(self) -> Questions:
        return {**super().ask(), "calendars": [self.inputs.get(raid.scrub_schedule)]}

    def plan(self, host: Host) -> RaidPlan:
        shared, schedule = self.shared(host), self.inputs.get(raid.scrub_schedule)
        if schedule in host.bad_calendars and host.systemd:
            self.inputs.reject(raid.scrub_schedule, "Use a systemd calendar, such as monthly or 'Sun 02:00'.")
        if shared["has_arrays"]:
            self.derive("scrub", schedule, "finds bad sectors while redundancy can still mend them")
        return {**shared, "schedule": schedule, "mail": self.inputs.get(raid.mail)}


PLANNER = Raid
