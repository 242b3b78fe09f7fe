"""Kernel settings: sysctl keys and the files that set them, device queues, and queueing disciplines."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..plans.tuning import SysctlPlan
from . import block, spellings
from .system import attempt, read, run

PROC = Path("/proc/sys")
# Of two files with one name, systemd reads the one in the later directory.
DIRECTORIES = ("/usr/lib/sysctl.d", "/usr/local/lib/sysctl.d", "/run/sysctl.d", "/etc/sysctl.d")


@dataclass
class Knob:
    name: str
    wanted: str
    live: str
    apply: Callable[[], object]


def describe(keys: list[str]) -> dict[str, dict[str, Any]]:
    """For each key: its live value (None if it does not exist), and [file, value] pairs in boot order."""
    assignments = [(str(file), parse(read(file))) for file in _files()]
    return {
        key: {
            "live": value_of(key),
            "writable": os.access(_path(_matches(key)[0]), os.W_OK),
            "files": [[path, values[key]] for path, values in assignments if key in values],
        }
        for key in keys
    }


def parse(text: str) -> dict[str, str]:
    pairs = re.findall(r"^\s*-?(\w[^=\s]*)\s*=(.*)$", text, re.M)
    return {dotted(key): " ".join(value.split()) for key, value in pairs}


def dotted(key: str) -> str:
    """sysctl.d takes either separator. Whichever comes first is it, and the other is part of a name."""
    return _swap(key) if re.match(r"[^.]*/", key) else key


def value_of(key: str) -> str | None:
    """For a pattern, that of the first key that matches."""
    path = _path(_matches(key)[0])
    return " ".join(read(path).split()) if path.is_file() else None


def knobs(plan: SysctlPlan) -> Iterator[Knob]:
    """Everything that a sysctl plan sets and that exists now. Keys come first: interfaces take their default."""
    settings = {setting["key"]: setting["value"] for setting in plan["settings"] if not setting["obstacle"]}
    for key, wanted in _expanded(settings, plan["file"]).items():
        if (live := value_of(key)) is not None:
            yield Knob(key, spellings.expected(key, wanted), live, partial(_write, key, wanted))
    for queue in plan["queues"]:
        path = block.SYSFS / Path(queue["device"]).resolve().name / "queue" / queue["attribute"]
        live = re.sub(r".*\[(.*)].*", r"\1", read(path))
        name = f"{queue['attribute']} of {queue['device']}"
        yield Knob(name, queue["value"], live, partial(path.write_text, queue["value"]))
    if qdisc := settings.get("net.core.default_qdisc"):
        for interface, live in _default_qdiscs().items():
            yield Knob(f"qdisc of {interface}", qdisc, live, partial(_renew_qdisc, interface))


def _write(key: str, value: str) -> None:
    _path(key).write_text(value)
    spellings.record(key, value, value_of(key) or "")


def _expanded(settings: dict[str, str], own_file: str) -> dict[str, str]:
    """As at boot, a pattern leaves out each key that any file names in full."""
    texts = (read(file) for file in _files() if str(file) != own_file)
    named = {dotted(key) for text in texts for key in re.findall(r"^\s*-?(\w[^=\s]*)", text, re.M)}
    patterns = {pattern: value for pattern, value in settings.items() if "*" in pattern}
    matched = {key: value for pattern, value in patterns.items() for key in _matches(pattern) if key not in named}
    return {key: value for key, value in (matched | settings).items() if "*" not in key}


def _matches(key: str) -> list[str]:
    paths = sorted(PROC.glob(_swap(key))) if "*" in key else []
    return [_swap(str(path.relative_to(PROC))) for path in paths] or [key]


def _files() -> list[Path]:
    """In the order in which they are applied."""
    files = {path.name: path for directory in DIRECTORIES for path in Path(directory).glob("*.conf")}
    return [files[name] for name in sorted(files)]


def _default_qdiscs() -> dict[str, str]:
    """The queueing discipline of each network card that runs the kernel's default, which has handle 0."""
    qdiscs = json.loads(attempt("tc", "-json", "qdisc", "show").stdout or "[]")
    chosen = {qdisc["dev"] for qdisc in qdiscs if qdisc.get("root") and qdisc["handle"] != "0:"}
    return {
        qdisc["dev"]: qdisc["kind"]
        for qdisc in qdiscs
        if qdisc["handle"] == "0:"
        and qdisc["kind"] not in ("mq", "noqueue")
        and qdisc["dev"] not in chosen
        and Path("/sys/class/net", qdisc["dev"], "device").exists()
    }


def _renew_qdisc(interface: str) -> None:
    """A default can't be deleted, but it is made anew when what replaced it is."""
    run("tc", "qdisc", "replace", "dev", interface, "root", "pfifo")
    run("tc", "qdisc", "delete", "dev", interface, "root")


def _path(key: str) -> Path:
    return PROC / _swap(key)


def _swap(key: str) -> str:
    return key.translate(str.maketrans("./", "/."))
