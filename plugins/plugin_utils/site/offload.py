"""The entries of mirror_offload: downloads that an application authorises and the web server sends."""

from ...module_utils.host.mounts import within
from ...module_utils.plans.web import Offload
from ..inputs.addresses import bracketed
from ..inputs.reading import Inputs
from ..inputs.schema import mirror
from ..inputs.schema import offload_keys as keys

MOST = 100


def read(inputs: Inputs) -> list[Offload]:
    found: list[Offload] = []
    for entry in inputs.entries(mirror.offload, MOST):
        for key in keys.ALL:
            if not entry.is_set(key):
                entry.reject(key, "Give each entry a path, a backend and a root.")
        path, root, backend = entry.optional(keys.path), entry.optional(keys.root), entry.optional(keys.backend)
        if not (path and root and backend):
            continue
        others = [other["path"].rstrip("/") for other in found]
        if clashes := [other for other in others if within(path, other) or within(other, path)]:
            entry.reject(keys.path, f"That overlaps {clashes[0]}. Give each application a path of its own.")
        remote = backend.path or f"{path}/"
        url = f"http://{bracketed(backend.host)}:{backend.port}{remote}"
        found.append(Offload(path=f"{path}/", root=root, host=backend.host, port=backend.port, remote=remote, url=url))
    return found
