"""The upstream's trace file, which tells whether it has changed, and the ones that this node writes."""

import hashlib
import re
import time
from email.utils import formatdate

from . import rsync
from .config import Repository, Site
from .store import replace
from .tree import ancestors, remove, walk

TRACES = "project/trace"
TRANSPORTS = {"rsync": "plain", "tls": "ssl", "ssh": "ssh"}


def own_paths(site: Site, repository: Repository) -> list[str]:
    """What a sync neither fetches nor deletes. Directories end with a slash."""
    if repository.trace_style == "debian" or repository.method == "ftpsync":
        lists = ["_hierarchy", "_hierarchy.mirror", "_traces"] if repository.method == "ftpsync" else []
        return ["project/", f"{TRACES}/", *(f"{TRACES}/{name}" for name in (site.name, *lists))]
    return ["lastsync"] if repository.trace_style == "arch" else []


def probe(repository: Repository) -> str:
    """Fetch the trace in one request, and return its fingerprint. With none to fetch, that is ""."""
    copy, path = repository.work / "trace", repository.trace.rstrip("/")
    if not path:
        remove(copy)
        return ""
    wanted = [*(f"/{parent}/" for parent in ancestors(path) if parent), f"/{path}", f"/{path}/*"]
    wanted += ["/lastsync"] if repository.trace_style == "arch" else []
    options = ["-rt", "--delete", "--delete-excluded", *(f"--include={rule}" for rule in wanted), "--exclude=*"]
    list(rsync.lines(repository, options, copy))
    files = {name: entry.stat() for name, entry in walk(copy) if entry.is_file() and name.startswith(path)}
    marks = sorted((name, status.st_size, status.st_mtime_ns) for name, status in files.items())
    return hashlib.sha256(ascii(marks).encode()).hexdigest() if marks else ""


def write_lastsync(repository: Repository) -> None:
    """Arch measures a mirror's delay by it, so the upstream's value stands where there is one."""
    if repository.trace_style == "arch":
        theirs = repository.work / "trace/lastsync"
        data = theirs.read_bytes() if theirs.is_file() else b"%d\n" % time.time()
        replace(repository.tree / "lastsync", data, repository.work / "draft")


def write_debian(site: Site, repository: Repository, started: float, tops: list[str]) -> None:
    """Ubuntu reads the first line, and Debian the fields too."""
    if repository.trace_style != "debian":
        return
    directory = repository.tree / TRACES
    directory.mkdir(parents=True, exist_ok=True)
    master = (directory / "master").read_text(errors="replace") if (directory / "master").is_file() else ""
    suites = {(repository.tree / top).parent for top in tops}
    binaries = {path.name.removeprefix("binary-") for suite in suites for path in suite.glob("*/binary-*")}
    sources = {"source" for suite in suites if any(suite.glob("*/source"))}
    fields = {
        "Date": formatdate(usegmt=True).replace("GMT", "+0000"),
        "Date-Started": formatdate(started, usegmt=True).replace("GMT", "+0000"),
        "Archive serial": "".join(re.findall(r"^Archive serial: (\d+)$", master, re.M)[:1]),
        "Creator": "mirrorsmith.node",
        "Running on host": site.name,
        **site.trace_fields,
        "Architectures": " ".join(sorted(name for name in binaries | sources if re.fullmatch(r"[\w-]+", name))),
        "Upstream-mirror": repository.upstream.host,
        "Rsync-Transport": TRANSPORTS[repository.upstream.transport],
    }
    lines = [time.strftime("%a %b %e %H:%M:%S UTC %Y", time.gmtime())]
    lines += [f"{name}: {value}" for name, value in fields.items() if value]
    replace(directory / site.name, "".join(f"{line}\n" for line in lines).encode(), repository.work / "draft")
