"""A model of one md array and its disks, which the storage code can probe and whose steps it takes.

It follows md(4) and mdadm(8): each member counts events and remembers which slots it last saw empty, a boot starts
the array from the freshest members if they are enough, and --force takes stale ones too.
"""

import re
from dataclasses import dataclass, field

from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.model import Array, Device, Superblock, Volume
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.probe import MEMBER
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.state import State

LABEL = Volume("/srv/mirror", [], "").label
UUID = "11111111-2222-3333-4444-555555555555"
SIZE = 1 << 40


@dataclass
class Disk:
    name: str
    is_plugged: bool = True
    device_uuid: str = ""  # empty if it is blank
    slot: int | None = None
    number: int = 0
    slots: dict[int, int] = field(default_factory=dict)
    events: int = 0
    missing_slots: set[int] = field(default_factory=set)
    files: set[int] = field(default_factory=set)  # those of which it holds its share


class Machine:
    mdadm_conf, mounts, fstab = "", (), ()

    def __init__(self, level, slots, spares):
        self.level, self.slots = level, slots
        self.fewest = {"1": 1, "5": slots - 1, "6": slots - 2}[level]
        self.disks = {
            f"sd{n}": Disk(f"sd{n}", True, f"uuid{n}", n if n < slots else None, n) for n in range(slots + spares)
        }
        self.running = {name: "spare" if disk.slot is None else "in_sync" for name, disk in self.disks.items()}
        self.state, self.failed_disks, self.counter = State(), set(), 100

    def members(self, state):
        return [self.disks[name] for name, found in (self.running or {}).items() if found == state]

    def works(self):
        return len(self.members("in_sync")) >= self.fewest

    def savable(self):
        """The files of which enough shares are left, on disks anywhere."""
        slots = {}
        for disk in self.disks.values():
            for file in disk.files:
                slots.setdefault(file, set()).add(disk.slot)
        return {file for file, found in slots.items() if len(found) >= self.fewest}

    def served(self):
        live = self.members("in_sync")
        return set.intersection(*(disk.files for disk in live)) if self.works() else set()

    def _new_number(self):
        self.counter += 1
        return self.counter

    def _update_superblocks(self):
        if not self.works():
            return
        live = self.members("in_sync")
        events, missing = max(disk.events for disk in live) + 2, set(range(self.slots)) - {disk.slot for disk in live}
        for disk in live + self.members("spare"):
            disk.events, disk.missing_slots = events, missing
            disk.slots = {other.number: other.slot for other in live}

    # What happens to it.

    def write(self):
        if self.works():
            file = self._new_number()
            for disk in self.members("in_sync"):
                disk.files.add(file)
            self._update_superblocks()

    def rebuild(self):
        empty = set(range(self.slots)) - {disk.slot for disk in self.members("in_sync")}
        if self.works():
            for disk, slot in zip(self.members("spare"), sorted(empty), strict=False):
                disk.slot, disk.files = slot, self.served()
                self.running[disk.name] = "in_sync"
            self._update_superblocks()

    def fail(self, name):
        if name in (self.running or {}):
            self.running[name] = "faulty"
            self.failed_disks.add(self.disks[name].device_uuid)
            self._update_superblocks()

    def pull(self, name):
        self.disks[name].is_plugged = False
        if self.running and self.running.pop(name, None):
            self._update_superblocks()

    def buy(self):
        name = f"sd{self._new_number()}"
        self.disks[name] = Disk(name)
        return name

    def reboot(self):
        self.running = None
        self.assemble([name for name, disk in self.disks.items() if disk.is_plugged and disk.device_uuid])

    def assemble(self, names, force=False):
        offered = sorted((self.disks[name] for name in names), key=lambda disk: -disk.events)
        by_slot = {disk.slot: disk for disk in reversed(offered) if disk.slot is not None}
        ranked = sorted(by_slot.values(), key=lambda disk: -disk.events)
        chosen = [
            disk for disk in ranked if disk.events == ranked[0].events and disk.slot not in ranked[0].missing_slots
        ]
        if force and len(chosen) < self.fewest:
            chosen = ranked[: self.fewest]
        if len(chosen) >= self.fewest:
            self.running = {disk.name: "in_sync" for disk in chosen}
            self.running |= {disk.name: "spare" for disk in offered if disk.slot is None}
            self._update_superblocks()
        return self.works()

    def run(self, command):
        """One that rescues the array."""
        stopped, offered = re.search(r"mdadm --stop (.*); mdadm --assemble --force --run \S+ (.*)", command).groups()
        names = [path.rpartition("-")[2] for path in offered.split()]
        holders = {holder for name in names for holder in self.device(name).holders}
        assert stopped.startswith("$(ls") or holders <= set(re.findall(r"md\d+", stopped)), "a member is busy"
        self.running = None
        return self.assemble(names, force=True)

    def take(self, step):
        """Whether the step succeeds."""
        disk = self.disks.get(step.arguments.get("disk", step.arguments.get("device", "")).removeprefix("/dev/"))
        if step.action == "assemble_array":
            return self.assemble([path.removeprefix("/dev/") for path in step.arguments["disks"]])
        if step.action == "wipe":
            self.disks[disk.name] = Disk(disk.name)
            self.state.wipes[step.arguments["stable"]] = self._new_number()
        else:
            assert step.action == "add_member"
            disk.device_uuid, disk.slot, disk.files = disk.device_uuid or f"uuid{self._new_number()}", None, set()
            taken = {self.disks[name].number for name in self.running}
            disk.number = min(set(range(self.slots, 100)) - taken)
            self.running[disk.name] = "spare"
        return True

    # What the storage code asks of a Probe.

    def find(self, path):
        disk = self.disks.get(path.rpartition("-")[2])
        return self.device(disk.name) if disk and disk.is_plugged else None

    def device(self, name):
        if name == "md0":
            missing = self.slots - len(self.members("in_sync"))
            array = Array(True, self.level, self.slots, 1 << 19, missing, dict(self.running))
            return Device(
                name, name, SIZE, name, kind="xfs", label=LABEL, fingerprint="xfs", busy="mounted", array=array
            )
        if name == "md127":  # udev begins an array from the members that are in none.
            strays = [name for name, disk in self.disks.items() if disk.is_plugged and disk.device_uuid]
            members = {name: "spare" for name in strays if name not in (self.running or {})}
            return Device(name, name, 0, name, array=Array(False, "", 0, 0, 0, members))
        disk, stable = self.disks[name], f"/dev/disk/by-id/wwn-{name}"
        if not disk.device_uuid:
            return Device(name, stable, SIZE, name, wwid=name)
        holder = "md0" if name in (self.running or {}) else "md127"
        found = {"kind": MEMBER, "signatures": [MEMBER], "label": LABEL, "uuid": UUID, "holders": [holder]}
        return Device(name, stable, SIZE, name, wwid=name, fingerprint=disk.device_uuid, busy=holder, **found)

    def superblock(self, name):
        disk = self.disks[name]
        has_failed = disk.device_uuid in self.failed_disks
        return Superblock(
            disk.device_uuid, disk.events, disk.slot, disk.missing_slots, has_failed, 0, disk.number, disk.slots
        )

    def mounts_of(self, _name):
        return []

    def file_under(self, _directory):
        return ""
