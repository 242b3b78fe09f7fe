"""The limits role's plan. Each use of the role in one run has files of its own, so that all of them hold."""

from ...module_utils.host.facts import Host
from ...module_utils.plans.common import File
from ...module_utils.plans.tuning import LimitsPlan
from ...module_utils.units import KIB
from ..inputs.schema import limits, mirror
from .common import capacity
from .common.planner import Planner, Questions

# systemd applies this drop-in to every service whose name starts with "mirror-".
OUR_SERVICES = "mirror-.service"


class Limits(Planner[LimitsPlan]):
    needs_systemd = False
    adds_to_earlier_uses = True

    def _file_name(self, stem: str) -> str:
        return f"{stem}_{len(self.earlier) + 1}.conf" if self.earlier else f"{stem}.conf"

    def _drop_in(self, unit: str) -> str:
        return f"/etc/systemd/system/{unit}.d/{self._file_name('90-mirror-limits')}"

    def ask(self) -> Questions:
        return {"globs": [self._drop_in("*")]}

    def plan(self, host: Host) -> LimitsPlan:
        open_files = capacity.open_files(self, host, limits.open_files)
        if not self.site.alone:
            capacity.require_enough(self, limits.open_files, mirror.open_files)
        reason = "the soft limit of a login; some old programs loop over every possible descriptor"
        login_open_files = self.derive("open files at login", min(open_files, 65536), reason)
        tasks, core_dumps = self._tasks(host), self.inputs.get(limits.core_dumps)
        reason = "a crashing crowd of processes must not fill the system disk"
        self.derive("core dumps", "off", reason, "on" if core_dumps else None)
        units = self._units(host)
        wanted = list(map(self._drop_in, units))
        plan = LimitsPlan(
            open_files=open_files,
            login_open_files=login_open_files,
            tasks=tasks,
            core="infinity" if core_dumps else "0",
            logins=self.inputs.get(limits.logins),
            units=units,
            file=f"/etc/security/limits.d/{self._file_name('90-mirror')}",
            drop_ins=[
                File(path=path, present=path in wanted)
                for path in dict.fromkeys([*wanted, *host.globs.get(self._drop_in("*"), [])])
            ],
        )
        for other in self.earlier:
            self._require_apart(plan, other)
        return plan

    def _tasks(self, host: Host) -> int:
        most, wanted = host.most_tasks or limits.MOST_TASKS, self.inputs.optional(limits.tasks)
        if wanted and wanted > most:
            self.inputs.reject(limits.tasks, f"This container allows {most:,}. Use that, or leave it out.")
        # A server that holds a thread for each download runs out of RAM before it reaches this.
        by_memory = min(max(host.memory // (128 * KIB), 4096), most)
        reason = "as many threads as this host and its RAM allow"
        return self.derive("tasks", by_memory, reason, most if wanted == 0 else wanted)

    def _units(self, host: Host) -> list[str]:
        if not host.systemd:
            self.warnings.append("This host is not running systemd, so only logins get the limits, and no service.")
            return []
        named = [f"{unit.removesuffix('.service')}.service" for unit in self.inputs.get(limits.units)]
        return list(dict.fromkeys(named if self.earlier else [OUR_SERVICES, *named]))

    def _require_apart(self, plan: LimitsPlan, other: LimitsPlan) -> None:
        if (plan["open_files"], plan["tasks"], plan["core"]) == (other["open_files"], other["tasks"], other["core"]):
            return
        for setting, ours, theirs in (
            (limits.logins, plan["logins"], other["logins"]),
            (limits.units, plan["units"], other["units"]),
        ):
            if shared := [name for name in ours if name in theirs]:
                said = f"An earlier use of this role gave other limits to {', '.join(shared)}, which this would undo."
                self.inputs.reject(setting, f"{said} Name each in one use only; [] names none.")


PLANNER = Limits
