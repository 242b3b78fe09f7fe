"""Run playbooks against lab hosts."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lab.shell import PROJECT

TOOLS = Path(sys.executable).parent


@dataclass
class Run:
    ok: bool
    output: str

    @property
    def changed(self) -> int:
        return sum(map(int, re.findall(r"changed=(\d+)", self.output.rpartition("PLAY RECAP")[2])))


def mitogen() -> dict[str, str]:
    """Under emulation, starting Python for each task takes seconds. Mitogen keeps one running."""
    return {
        "ANSIBLE_STRATEGY": "mitogen_linear",
        "ANSIBLE_STRATEGY_PLUGINS": str(Path(__file__).with_name("strategy")),
        "ANSIBLE_HOST_KEY_CHECKING": "false",  # Mitogen would overrule the lab's ssh_config, where each host is new.
    }


def environment(extra: Mapping[str, str]) -> dict[str, str]:
    """The checkout's own settings, whatever a caller such as Molecule has set."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("ANSIBLE_")}
    own = {"ANSIBLE_CONFIG": PROJECT / "ansible.cfg", "ANSIBLE_COLLECTIONS_PATH": PROJECT / ".config/collections"}
    return {**inherited, **{key: str(path) for key, path in own.items()}, "ANSIBLE_NOCOLOR": "1", **extra}


def play(
    playbook: str,
    inventories: Sequence[Path],
    variables: Mapping[str, Any],
    *arguments: str,
    env: Mapping[str, str],
    cwd: Path = PROJECT / "tests",  # away from the checkout's group_vars, which are not for the lab
    echo: bool = False,
) -> Run:
    command = [str(TOOLS / "ansible-playbook"), playbook, *(f"--inventory={path}" for path in inventories)]
    command += [f"--extra-vars={json.dumps(variables)}", *arguments]
    lines = []
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=environment(env),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        for line in process.stdout or ():
            lines.append(line)
            if echo:
                print(line, end="", flush=True)
    return Run(process.returncode == 0, "".join(lines))
