"""An edge has no tree to compare with, so it must give what its origin says that it holds."""

from collections.abc import Iterator
from http.client import HTTPException

from ..plans.web import WebPlan
from .downloads import Listener, fetch, listeners
from .finding import DRIFT, IN_FORCE, Finding, compare

# An origin that syncs has it.
SAMPLE = "/mirrorz.json"
NEVER_CACHED = "/.mirror/changes/index.json"


def through_edge(plan: WebPlan) -> Iterator[Finding]:
    for listener in listeners(plan):
        try:
            yield from _through(listener, ", ".join(plan["origins"]))
        except (OSError, HTTPException) as error:
            yield Finding(DRIFT, f"a download from {listener}, port {listener.port}, failed: {error}")


def _through(listener: Listener, origins: str) -> Iterator[Finding]:
    status = fetch(listener, NEVER_CACHED).status
    if status >= 500:
        yield Finding(DRIFT, f"no origin answers this edge (status {status}). It asks {origins}")
        return
    first = fetch(listener, SAMPLE)
    if first.status != 200:
        yield compare(f"the status of / on {listener}", fetch(listener, "/").status, 200)
        return
    part = fetch(listener, SAMPLE, {"Range": "bytes=1-8"})
    if part.headers["Last-Modified"] != first.headers["Last-Modified"] or "W/" in first.headers.get("ETag", ""):
        return  # A sync has just rewritten it.
    if (part.status, part.text) == (206, first.text[1:9]):
        yield Finding(IN_FORCE, f"{SAMPLE} downloads whole and by range from {listener}")
    else:
        yield Finding(DRIFT, f"{SAMPLE}, fetched by range from {listener}, is not the file (status {part.status})")
    is_cached = not part.headers.get("X-Cache", "MISS").startswith("MISS")
    yield compare(f"a second read of {SAMPLE} on {listener}", "cached" if is_cached else "not cached", "cached")
