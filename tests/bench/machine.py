"""What containers share with the whole machine, and what each has to itself."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ansible_collections.mirrorsmith.node.plugins.module_utils.host.facts import SHELL_FACTS, from_shell_facts
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import KIB, PAGE
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.common import capacity
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.planners.common.tuning import tuning
from lab.shell import DOCKER, SUDO, run, say

# The planned keys that each network namespace has its own copy of. A container can be given them, but not set them.
PER_NETWORK = (
    "net.core.somaxconn",
    *(f"net.ipv4.tcp_{name}" for name in "max_syn_backlog notsent_lowat wmem slow_start_after_idle".split()),
)
CLIENT_COST = 32 * KIB  # the receive buffer of a slow download
HOST = from_shell_facts(run("sh", "-c", SHELL_FACTS))


def planned() -> dict[str, str]:
    """None of these depends on the number of downloads."""
    return {key: str(tuning(HOST, 1)[key].value) for key in PER_NETWORK}


def live(key: str) -> str:
    return " ".join(Path("/proc/sys", *key.split(".")).read_text().split())


@contextmanager
def room(downloads: int, *, threads: int = 0, may_raise: bool) -> Iterator[None]:
    """Sockets and threads are counted for the whole machine. A limit that is raised is put back."""
    pages = int(re.findall(r"^TCP:.* mem (\d+)", Path("/proc/net/sockstat").read_text(), re.M)[0])
    pages += downloads * (capacity.KERNEL_USUAL + CLIENT_COST) // PAGE
    threads += int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2]) + 2000 + downloads // 50
    plan = tuning(HOST, capacity.connections(pages * PAGE // capacity.KERNEL_COST))  # for both ends
    with ExitStack() as undo:
        for key, field, needed in (("net.ipv4.tcp_mem", 1, pages), ("kernel.pid_max", 0, threads)):
            was = live(key)
            if int(was.split()[field]) >= needed:
                continue
            if not may_raise:
                raise SystemExit(
                    f"{key} is {was}, and this run needs {needed:,}. "
                    "To raise it for the whole machine while the run lasts, add --raise-machine-limits."
                )
            say(f"Raising {key} from {was} to {plan[key].value}")
            undo.callback(run, *SUDO, "sysctl", "--write", f"{key}={was}")
            run(*SUDO, "sysctl", "--write", f"{key}={plan[key].value}")
        yield


def docker_disk() -> str:
    """The whole disk that holds the containers' volumes."""
    source = run(*SUDO, "findmnt", "-nvo", "SOURCE", "-T", run(*DOCKER, "info", "-f", "{{.DockerRootDir}}"))
    kind, *parent = run("lsblk", "-dnpo", "TYPE,PKNAME", source).split()
    return parent[0] if kind == "part" else source
