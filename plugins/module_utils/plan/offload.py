"""Downloads that an application authorises and the web server sends."""

import re
from typing import Any

from ..host import mounts
from . import parse, serving
from .inputs import Inputs
from .networks import bracketed

KEYS = dict.fromkeys(("path", "backend", "root"))
MOST = 100


def entries(inputs: Inputs, key: str) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for entry, _values in inputs.entries(key, KEYS, MOST):
        for name in KEYS:
            if not entry.is_set(name):
                entry.reject(name, "Give each entry a path, a backend and a root.")
        path, root = entry.optional("path", parse.url_path), entry.optional("root", parse.tree)
        backend = entry.optional("backend", _backend)
        if not (path and root and backend):
            continue
        others = [other["path"].rstrip("/") for other in found]
        if clashes := [other for other in others if mounts.within(path, other) or mounts.within(other, path)]:
            entry.reject("path", f"That overlaps {clashes[0]}. Give each application a path of its own.")
        remote = backend["remote"] or f"{path}/"
        url = f"http://{bracketed(backend['host'])}:{backend['port']}{remote}"
        found.append({**backend, "path": f"{path}/", "root": root, "remote": remote, "url": url})
    return found


def _backend(raw: Any) -> dict[str, Any]:
    found = re.fullmatch(r"(?i:http://)?([\w.-]+|\[[\da-fA-F:]+])(?::(\d+))?(/[\w./~-]*)?", parse.text(raw), re.ASCII)
    if not found:
        raise parse.Invalid("Use the application's plain HTTP URL, such as http://127.0.0.1:8000.")
    path = (found[3] or "").strip("/")
    return {
        "host": "127.0.0.1" if found[1].lower() == "localhost" else found[1].lower().strip("[]"),
        "port": serving.port(found[2] or 80),
        "remote": path and f"/{path}/",
    }
