"""A scenario's host as its tests use it: run playbooks on it, put files in its tree, and fetch them."""

import hashlib
import json
import os
import random
import re
import shlex
import tempfile
from pathlib import Path
from typing import Any

from lab import galaxy, http, scenarios
from lab.disks import by_id
from lab.host import Host
from lab.playbook import Run, mitogen, play
from lab.shell import PROJECT, wait_for


class Node:
    def __init__(self, scenario: str, lab: Host | None = None) -> None:
        self.scenario, self.lab = scenario, lab or scenarios.host(scenario)
        self.sh, self.succeeds = self.lab.sh, self.lab.succeeds
        self.inventory = PROJECT / "molecule" / scenario / "inventory"
        self.server = os.environ.get("MIRROR_SERVER") or "lighttpd"
        self.unit = f"mirror-{self.server}.service"
        own = self.inventory.with_name("converge.yml")
        self.own_playbook = str(own) if own.exists() else "site"

    @property
    def url(self) -> str:
        return self.lab.url

    def play(self, playbook: str, *arguments: str, ok: bool | None = True, fast: bool = True, **variables: Any) -> Run:
        """`ok` is how the run must end. With None, either way will do."""
        env = mitogen() if fast and self.lab.emulated else {}
        if self.scenario in scenarios.FROM_TARBALL:
            env |= galaxy.elsewhere(scenarios.home(self.scenario))
        name = playbook if "/" in playbook else f"mirrorsmith.node.{playbook}"
        run = play(name, [self.inventory], variables, *arguments, env=env)
        is_usual = variables.keys() <= {"mirror_allow_restart"} and all("--inventory" in each for each in arguments)
        if playbook == self.own_playbook and is_usual and run.ok:
            self.note(scenarios.AS_BUILT)
        elif run.changed and playbook != "sync" and "--check" not in arguments:
            self.note(scenarios.CHANGED)
        assert ok in (run.ok, None), run.output[-3000:]
        assert "ANSIBLE_STRATEGY" in env or "[DEPRECATION WARNING]" not in run.output  # Mitogen has its own.
        assert "$REDACTED$" not in run.output  # Ansible hides a no_log value wherever it stands, however short it is.
        return run

    def note(self, condition: str) -> None:
        if scenarios.condition(self.scenario) != scenarios.SPOILED:
            scenarios.set_condition(self.scenario, condition)

    def play_text(self, text: str, *arguments: str, **options: Any) -> Run:
        """A playbook that is not the collection's."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "own.yml").write_text(text)
            return self.play(f"{folder}/own.yml", *arguments, **options)

    def alone(self, role: str, *arguments: str, **options: Any) -> Run:
        text = f"- {{hosts: all, become: true, gather_facts: false, roles: [mirrorsmith.node.{role}]}}"
        return self.play_text(text, *arguments, **options)

    def include(self, *uses: tuple[str, dict[str, Any]], **options: Any) -> Run:
        """Each role by include_role, with its variables, in one play."""
        tasks = [{"include_role": {"name": f"mirrorsmith.node.{role}"}, "vars": own} for role, own in uses]
        play = {"hosts": "all", "become": True, "gather_facts": False, "tasks": tasks}
        return self.play_text(json.dumps([play]), **options)

    def example(self, page: str, *arguments: str, **options: Any) -> Run:
        """Run the playbook that a page shows, word for word, with this host in its group."""
        (text,) = re.findall(r"^```yaml\n(- hosts: .*?)^```", (PROJECT / page).read_text(), re.M | re.S)
        with tempfile.NamedTemporaryFile("w", suffix=".ini") as group:
            group.write(f"[{text.split()[2]}]\nnode\n")
            group.flush()
            return self.play_text(text, f"--inventory={group.name}", *arguments, **options)

    def put(self, path: str, data: bytes, minutes_old: int = 0) -> str:
        """Place a file in the tree as a sync does, by renaming. Return its digest."""
        target = shlex.quote(f"/srv/mirror/{path}")
        write = f'cat >"$new" && touch -d "{minutes_old} minutes ago" "$new" && mv "$new" {target}'
        self.sh(f'new="$(dirname {target})/.new$$" && mkdir -p "${{new%/*}}" && {write}', stdin=data)
        return hashlib.sha256(data).hexdigest()

    def put_random(self, path: str, mib: int) -> str:
        """Not brand new, as Apache trusts no validator of a file in its first second."""
        return self.put(path, random.Random(path).randbytes(mib << 20), minutes_old=5)

    def get(self, path: str, method: str = "GET", **headers: str) -> http.Reply:
        return http.get(self.url, path, {name.replace("_", "-"): value for name, value in headers.items()}, method)

    def digest(self, path: str) -> str:
        reply = self.get(path)
        assert reply.status == 200
        return hashlib.sha256(reply.body).hexdigest()

    def metric(self, name: str) -> int:
        """As of now, and not of a run that is under way."""
        rows = self.sh("systemctl restart mirror-metrics && cat /var/lib/mirror/metrics/mirror.prom").splitlines()
        return int(dict(row.rsplit(" ", 1) for row in rows)[name])

    def shaping_cap(self) -> str:
        classes = self.sh("tc class show dev $(ip route show default | cut -d' ' -f5)")
        return str(re.findall(r"root rate (\w+)", classes)[0])

    def run_application(self, source: bytes) -> None:
        """One that authorises downloads, started as examples/offload.py is."""
        self.sh("cat >/opt/application.py; systemctl stop application || true", stdin=source)
        self.sh(
            "systemd-run --collect -u application -E DOWNLOAD_TOKEN=t python3 /opt/application.py /srv/private 8000"
        )
        wait_for(lambda: self.succeeds("curl -so /dev/null 127.0.0.1:8000/?status=200"), "the application", 20)

    def says(self, playbook: str, *arguments: str, **options: Any) -> str:
        """A run's output on one line, however Ansible folded it."""
        return " ".join(self.play(playbook, *arguments, **options).output.split())

    def follow(self, advice: str) -> None:
        """Run the command that a refusal or a warning gives."""
        self.sh(re.findall(r"on the node: `(.*?)`", advice)[0] + " && udevadm settle")

    def wait_for_health(self, status: int | None) -> None:
        wait_for(lambda: http.status(self.url, "/.mirror/health") == status, f"the health URL to give {status}", 120)

    def wait_until_serving(self) -> None:
        wait_for(lambda: http.status(self.url, "/") == 200, "the web server", 300)

    def drop_caches(self) -> None:
        assert self.lab.emulated, "a container shares this machine's page cache"
        self.sh("sync; echo 3 >/proc/sys/vm/drop_caches")

    def mib_read(self, *disks: str) -> float:
        """How much the kernel has read from these disks since they appeared."""
        names = " ".join(map(by_id, disks))
        rows = self.sh(f"for disk in $(realpath {names}); do cat /sys/block/${{disk#/dev/}}/stat; done")
        return sum(int(row.split()[2]) for row in rows.splitlines()) / 2048
