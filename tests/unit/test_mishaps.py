"""Seeded sequences of failing, pulling, returning, replacing, rebooting and running site, on a model of md.

The arrays scenario plays a few on a real one.
"""

import random
import re

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.decide import decide
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.model import Request, Volume
from md_model import Machine

SEQUENCES, LENGTH = 700, 30
WRITES = ("wipe", "add_member", "assemble_array", "create_array", "make_filesystem")


class Operator:
    """Causes mishaps, and does what each refusal says."""

    def __init__(self, machine, chance):
        self.machine, self.chance, self.named, self.tokens = machine, chance, list(machine.disks), []
        machine.write()

    def step(self):
        machine, name = self.machine, self.chance.choice(self.named)
        match self.chance.choice(["write", "write", "rebuild", "fail", "pull", "return", "replace", "reboot", "site"]):
            case "write":
                machine.write()
            case "rebuild":
                machine.rebuild()
            case "fail":
                machine.fail(name)
            case "pull":
                machine.pull(name)
            case "return":
                machine.disks[name].is_plugged = True
            case "replace" if machine.works() and machine.running.get(name) != "in_sync":
                machine.pull(name)
                self.named[self.named.index(name)] = machine.buy()
            case "reboot":
                machine.reboot()
            case "site":
                self.get_it_working()

    def site(self):
        """Return the refusal, if there is one."""
        paths, slots = [f"/dev/disk/by-id/wwn-{name}" for name in self.named], self.machine.slots
        volume = Volume("/srv/mirror", paths[:slots], "mirror_data_disks", paths[slots:], self.machine.level)
        for _ in range(20):
            decision = decide(Request("raid", [volume], wipe=self.tokens), self.machine)
            steps = [step for step in decision.steps if step.action in WRITES]
            if decision.problems or not steps:
                return " ".join(decision.problems)
            before = self.machine.savable()
            if not self.machine.take(steps[0]):
                return steps[0].arguments["advice"]
            assert self.machine.savable() == before or (steps[0].action == "wipe" and self.tokens)
        raise AssertionError("site does not end")

    def get_it_working(self):
        for _ in range(2 * len(self.named)):
            if not (refusal := self.site()):
                assert self.machine.works()
                self.tokens = []
                return
            away = [name for name in self.named if not self.machine.disks[name].is_plugged]
            if away and re.search("Bring back|not a block device", refusal):
                for name in away:
                    self.machine.disks[name].is_plugged = True
            elif command := re.search(r"on the node: `(.*?)`", refusal):
                assert "mirror_wipe" not in refusal
                assert self.machine.run(command[1]), refusal
            else:
                assert self.machine.works(), f"a token is offered for a disk of an array that is down: {refusal}"
                self.tokens = re.findall(r"add (\S+) to mirror_wipe", refusal)
                assert self.tokens, refusal
        raise AssertionError(f"following the refusals leads nowhere: {refusal}")


@pytest.mark.parametrize(
    ("level", "slots", "spares"), [("1", 2, 0), ("1", 2, 1), ("1", 3, 0), ("5", 3, 1), ("6", 4, 0), ("6", 6, 1)]
)
def test_no_file_is_lost_without_consent_and_each_refusal_leads_on(level, slots, spares):
    for seed in range(SEQUENCES):
        operator = Operator(Machine(level, slots, spares), random.Random(seed))
        first = operator.machine.served()
        try:
            for _ in range(LENGTH):
                operator.step()
            operator.get_it_working()
            assert first <= operator.machine.served()
        except AssertionError as error:
            error.add_note(f"seed {seed}: {operator.machine.running}, {list(operator.machine.disks.values())}")
            raise
