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

from . import block
from .system import attempt, read, run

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
    files = {path.name: path for directory in DIRECTORIES for path in Path(directory).glob("*.conf")}
    assignments = [(str(files[name]), parse(read(files[name]))) for name in sorted(files)]
    return {
        key: {
            "live": value_of(key),
            "writable": os.access(_path(key), os.W_OK),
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
    return " ".join(read(_path(key)).split()) if _path(key).is_file() else None


def knobs(plan: dict[str, Any]) -> Iterator[Knob]:
    """Everything that a sysctl plan sets and that exists now. Keys come first: interfaces take their default."""
    settings = {setting["key"]: setting["value"] for setting in plan["settings"] if not setting["obstacle"]}
    for key, wanted in settings.items():
        if (live := value_of(key)) is not None:
            yield Knob(key, wanted, live, partial(_path(key).write_text, wanted))
    for queue in plan["queues"]:
        path = block.SYSFS / Path(queue["device"]).resolve().name / "queue" / queue["attribute"]
        live = re.sub(r".*\[(.*)].*", r"\1", read(path))
        name = f"{queue['attribute']} of {queue['device']}"
        yield Knob(name, queue["value"], live, partial(path.write_text, queue["value"]))
    if qdisc := settings.get("net.core.default_qdisc"):
        for interface, live in _default_qdiscs().items():
            yield Knob(f"qdisc of {interface}", qdisc, live, partial(_renew_qdisc, interface))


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
    return Path("/proc/sys", _swap(key))


def _swap(key: str) -> str:
    return key.translate(str.maketrans("./", "/."))
