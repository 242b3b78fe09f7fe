"""Seeded sequences of mishaps on a real RAID-5. tests/unit/test_mishaps.py plays many more, on a model of md."""

import random
import re

import pytest
from lab.disks import by_id

pytestmark = pytest.mark.builds_own_host

ARRAY = "/dev/md/*msmith-*"
MISHAPS = ("fail", "pull", "pull", "bring_back", "replace", "reboot", "site")


class Operator:
    """Causes mishaps, and does only what the playbook says."""

    def __init__(self, node):
        self.node, self.named, self.away, self.tokens, self.bought = node, ["m0", "m1", "m2"], set(), [], 2
        node.lab.create(node.lab.state["release"], dict.fromkeys(self.named, "64M"))
        node.sh("touch digests")
        self.site()

    def present(self):
        return [name for name in self.named if name not in self.away]

    def in_sync(self):
        is_in_sync = "grep in_sync /sys/block/md*/md/dev-$(basename $(realpath {}))/state"
        return [name for name in self.present() if self.node.succeeds(is_in_sync.format(by_id(name)))]

    def works(self):
        return len(self.in_sync()) >= 2 and self.node.succeeds("mountpoint /srv/mirror && ls /srv/mirror")

    def fail(self, choose):
        if len(live := self.in_sync()) == 3:
            self.node.sh(f"mdadm {ARRAY} --fail {by_id(choose(live))}; sleep 3")

    def pull(self, choose):
        if len(self.present()) > 1:
            self.away.add(name := choose(self.present()))
            self.node.lab.pull(name)

    def bring_back(self, choose):
        if self.away:
            self.away.remove(name := choose(sorted(self.away)))
            self.node.lab.plug(name)

    def replace(self, choose):
        if self.works() and (out := sorted(set(self.named) - set(self.in_sync()))):
            old, self.bought = choose(out), self.bought + 1
            if old not in self.away:
                self.node.lab.pull(old)
            self.away.discard(old)
            self.named[self.named.index(old)] = new = f"m{self.bought}"
            self.node.lab.make_disk(new, "64M")
            self.node.lab.plug(new)

    def reboot(self, _choose):
        self.node.lab.reboot(self.present())

    def run(self):
        volumes = [{"disks": list(map(by_id, self.named)), "filesystem": "ext4"}]
        settings = {"mirror_volumes": volumes, "mirror_cache_disks": [], "mirror_wipe": self.tokens}
        run = self.node.play("site", "--tags=raid,filesystem", ok=None, **settings)
        return run.ok, " ".join(run.output.split())

    def site(self, _choose=None):
        ok, said = self.run()
        if not ok and self.away:
            assert "Bring back as many" in said, said
            while self.away:
                self.bring_back(min)
            ok, said = self.run()
        if not ok:
            assert "mirror_wipe" not in said, said
            self.node.follow(said)
            ok, said = self.run()
        assert ok, said
        self.tokens = re.findall(r"once failed .*? add (\S+) to mirror_wipe", said)
        self.node.sh(f"mdadm --wait {ARRAY}; true")
        assert self.works()

    def check_and_write(self):
        self.node.drop_caches()
        self.node.sh("test ! -s digests || sha256sum --check digests")
        self.node.sh("f=$(mktemp -p /srv/mirror) && head -c 2M /dev/urandom >$f && sha256sum $f >>digests && sync")


@pytest.fixture(scope="module")
def operator(node):
    return Operator(node)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_every_file_outlives_a_sequence(operator, seed):
    chance = random.Random(seed)
    operator.check_and_write()
    for mishap in [*chance.sample(MISHAPS, 5), "site"]:
        print(mishap, end=": ")
        getattr(operator, mishap)(chance.choice)
        print("in sync", operator.in_sync(), "away", operator.away)
        if operator.works():
            operator.check_and_write()
