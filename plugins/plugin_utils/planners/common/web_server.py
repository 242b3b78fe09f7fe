"""What every web server plans alike, so that a client can't tell them apart."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

from ....module_utils.host import mounts
from ....module_utils.host.facts import Host
from ....module_utils.plans.common import File
from ....module_utils.plans.web import Hotlinks, Processes, WebPlan
from ....module_utils.storage.model import HTTP_CACHE
from ....module_utils.units import MIB, divide_up, human
from ...inputs.catalog import WEB_SERVERS
from ...inputs.schema import mirror, web_servers
from ...inputs.setting import Setting
from ...site.site import Site
from . import access, capacity, kernel_tls, media_types, page_frame, serving, site_rules
from .planner import Planner, Questions

USER = "www-data"
SHARED = "/var/lib/mirror/web"  # what other services keep there, the server may read
LOGS = "/var/log/mirror"
HOTLINKS = f"{SHARED}/hotlink/blocked"
# The slow downloads that each core was measured to hold, beside their clients. docs/benchmarks.md has the runs.
PER_CORE = 50_000
RAM_FOR_A_PROCESS = 32 * MIB  # An idle one takes a few MiB, and most of the RAM is for the page cache.
LIMITS: tuple[Setting[Any], ...] = (
    mirror.file_connections,
    mirror.file_rate,
    mirror.listings_per_minute,
    mirror.user_agents,
)
# A name or a directory with one of these words is a link that moves, as epel-release-latest-9.noarch.rpm is.
MOVING = "latest|current|newest|nightly|daily"

ServerPlan = TypeVar("ServerPlan", bound=WebPlan)


class WebServer(Planner[ServerPlan]):
    """A server's plan calls `size`, spreads the connections over its processes, and adds its own to `shared`."""

    sendfile_cost: ClassVar[int]  # its memory for a download that is left to sendfile
    https_per_core: ClassVar[int] = PER_CORE

    def __init__(self, role: str, site: Site) -> None:
        super().__init__(role, site)
        self.key, self.settings = "web", web_servers.SETTINGS[role]
        self.limit = mirror.MOST_DOWNLOADS  # whatever the RAM
        self.tls = "https" in site.protocols
        self.offers_kernel_tls = self.tls and site.web_server["kernel_tls"]
        self.processes = self.inputs.optional(self.settings.processes)
        self.reads_from = HTTP_CACHE if self.fleet_role.is_edge else site.root
        self.sendfile = self.inputs.get(mirror.sendfile)

    def ports(self) -> dict[Setting[int], int]:
        protocols = ["http", "https"] if self.tls else ["http"]
        return {mirror.PORTS[protocol]: self.site.endpoint(protocol).port for protocol in protocols}

    def ask(self) -> Questions:
        directories = [self.site.root, *(each["root"] for each in self.site.offload)]
        return {
            "directories": directories,
            "slowness": [self.reads_from],
            "kernel_modules": ["tls"] if self.tls else [],
            "sysctl": [kernel_tls.UNSENT_KEY] if self.tls else [],
            "texts": [media_types.TABLE, access.CLOSED],
            "mount_sizes": [HTTP_CACHE],
            "filesystem_sizes": [LOGS, HTTP_CACHE] if self.fleet_role.is_edge else [LOGS],
        }

    @abstractmethod
    def cost(self) -> int:
        """The server's own memory for each connection."""

    def size(self, host: Host) -> tuple[int, int]:
        """The downloads, and each process's descriptors."""
        added = kernel_tls.COST if self._has_kernel_tls(host) else 0
        downloads = capacity.size(self, host, self.cost(), self.limit, added)
        if self.offers_kernel_tls:
            reason = self._kernel_tls_obstacle(host) or "a file is sent with no copy in the server"
            self.derive("kernel TLS", "on" if added else "off", reason)
        self._check_cores(host, downloads)
        return downloads, capacity.open_files(self, host, mirror.open_files)

    def room(self, host: Host, cost: int) -> int:
        """The downloads that the RAM holds at that cost, with nothing given up."""
        return capacity.most_downloads(host, cost)

    def _check_cores(self, host: Host, downloads: int) -> None:
        protocol, each = ("HTTPS", self.https_per_core) if self.tls else ("HTTP", PER_CORE)
        if downloads > each * host.cores:
            self.warnings.append(
                f"{self.site.web_server['title']} has been measured to hold {each:,} {protocol} downloads for each "
                f"core, and this host has {host.cores}. To carry {downloads:,} of them, it needs "
                f"{divide_up(downloads, each)} cores. Lower {self.inputs.name(mirror.downloads)}, or see "
                "docs/tuning.md for what the other web servers hold."
            )

    def slots(self, host: Host, downloads: int, most: int) -> int:
        """For a server that can't refuse a request. Once its slots are taken, even the health URL has to wait."""
        fitting = capacity.fitting_slots(host, self.cost())
        slots = max(min(capacity.overload(downloads), fitting, most), capacity.connections(downloads))
        if slots <= 2 * downloads and self.site.downloads:
            self.warnings.append(
                f"{self.site.web_server['title']} has room for {slots:,} connections here, which is not twice its "
                f"{downloads:,} downloads. Beyond them the health URL waits too. nginx keeps it answering: "
                "set mirror_web_server: nginx."
            )
        return self.derive("slots", slots, "twice the downloads, as far as that fits, so an overload leaves some free")

    def slowness(self, host: Host) -> str:
        """What a cold read waits for, if that takes long enough to size for."""
        found = "NFS" if self.fleet_role.mounts else host.slowness.get(self.reads_from, "")
        is_slow = self.inputs.optional(mirror.slow_storage)
        if is_slow is None:
            return found
        return (found or "slow storage") if is_slow else ""

    def require_processes(self, fewest: int, each: int) -> None:
        if self.processes and self.processes < fewest:
            fix = f"One process holds {each:,} connections here. Use at least {fewest}, or leave it out."
            self.inputs.reject(self.settings.processes, fix)

    def check_fit(self, host: Host, setting: Setting[int], count: int, what: str, each: int) -> None:
        """The number of downloads is held to the RAM elsewhere. This does the same for the operator's own workers."""
        if self.inputs.is_set(setting) and count * each > host.memory:
            self.inputs.reject(
                setting,
                f"That makes {count:,} {what} of {human(each)} each, and the RAM holds {host.memory // each:,}. "
                "Use fewer, or leave it out.",
            )

    def shared(self, host: Host, downloads: int, open_files: int, processes: Processes) -> WebPlan:
        site, inputs = self.site, self.inputs
        name, tree = serving.public_name(site, site.name, host), serving.tree(site, host)
        self._sum_up(name, downloads)
        if not site.web_server["limits_abuse"]:
            self._refuse_limits()
        rules = site_rules.plan(self, host, name)
        top, bottom = page_frame.frame(
            inputs, name, *map(inputs.optional, (mirror.listing_header, mirror.listing_footer))
        )
        hotlink = None
        if inputs.get(mirror.hotlink):
            hotlink = Hotlinks(table=HOTLINKS, replacement=inputs.optional(mirror.hotlink_replacement))
        return {
            **processes,
            **tree,
            "server": site.web_server,
            "servers": list(WEB_SERVERS.values()),
            "units": ["mirror-health.service", "mirror-logs.timer"],
            "name": name,
            "user": USER,
            "port": site.endpoint("http").port,
            "public": "http" in site.protocols,
            "https_port": site.endpoint("https").port if self.tls else None,
            "downloads": downloads,
            "open_files": open_files,
            "backlog": self.derive("accept queue", capacity.backlog(host), "as long as the kernel's"),
            "sendfile": self.sendfile,
            "kernel_tls": self._has_kernel_tls(host),
            "kernel_tls_file": kernel_tls.MODULE_FILE,
            "patience": serving.patience(site, host, 180),
            "etags": self._has_etags(),
            "origins": site.origins,
            "offload": site.offload,
            "hotlink": hotlink,
            "git": site_rules.git(site),
            "prerequisites": self._prerequisites(hotlink),
            "restricted": [
                f"{site.root}/{path}" for path in (*rules["closed"], *(each["old"][1:] for each in rules["redirects"]))
            ],
            "shared": SHARED,
            "health": f"{SHARED}/health",
            "watched": []
            if site.origins
            else list(dict.fromkeys([site.root, *tree["required_mounts"], *self._exported()])),
            "rules": rules,
            "page_top": top,
            "page_bottom": bottom,
            "types": media_types.plan(host.texts.get(media_types.TABLE, "")),
            "work_files": serving.WORK_FILES,
            "immutable": immutable_regex(inputs.get(mirror.immutable_patterns)),
            "immutable_seconds": inputs.get(mirror.immutable_days) * 86400,
            "log_days": inputs.get(mirror.log_days),
            "log_size": self._log_size(host),
            "record": "/etc/mirror/web.sha256",
            "allow_restart": inputs.get(self.settings.allow_restart),
            "extra_config": inputs.get(self.settings.extra_config),
        }

    def wants_kernel_tls(self, host: Host) -> bool:
        """If so, the sysctl role raises its limit on unsent bytes."""
        return self.offers_kernel_tls and not self._kernel_tls_drawback(host)

    def _has_kernel_tls(self, host: Host) -> bool:
        return self.offers_kernel_tls and not self._kernel_tls_obstacle(host)

    def _kernel_tls_obstacle(self, host: Host) -> str:
        drawback = self._kernel_tls_drawback(host)
        if not drawback and kernel_tls.stalls_under(host.sysctl.get(kernel_tls.UNSENT_KEY, {}).get("live")):
            return f"it would stall on loopback while {kernel_tls.UNSENT_KEY} is under {kernel_tls.UNSENT}"
        return drawback

    def _kernel_tls_drawback(self, host: Host) -> str:
        if slowness := self.slowness(host):
            return f"it sends from the event loop, which must not wait for {slowness}"
        if not self.sendfile:
            return "it needs sendfile"
        if host.surveyed and "tls" not in host.kernel_modules:
            return "this kernel has no tls module"
        downloads = self.site.downloads or capacity.fitting_default(host, self.cost(), self.limit)
        if downloads > (most := self.room(host, self.cost() + kernel_tls.COST)):
            return f"it takes {human(kernel_tls.COST)} more for each connection, so only {most:,} downloads would fit"
        return ""

    def _refuse_limits(self) -> None:
        able = " or ".join(name for name, server in WEB_SERVERS.items() if server["limits_abuse"])
        for setting in filter(self.inputs.is_set, LIMITS):
            self.inputs.reject(
                setting,
                f"Debian's {self.site.web_server['title']} has no module that counts requests over all its processes, "
                f"which these limits need. Set mirror_web_server: {able}, or use the firewall's quotas in its place.",
            )

    def _log_size(self, host: Host) -> int | None:
        size, disk = self.inputs.optional(mirror.log_size), host.filesystem_sizes.get(LOGS)
        if size and disk and size >= disk:
            self.inputs.reject(
                mirror.log_size, f"The disk of {LOGS} holds only {human(disk)}. Use less, or leave it out for a tenth."
            )
        return size

    def _exported(self) -> list[str]:
        """The back-end's volumes inside the tree, by their paths here."""
        if not self.fleet_role.owner:
            return []
        owner = self.site.of(self.fleet_role.owner)
        paths = [*(volume.path for volume in owner.volumes), *owner.required_mounts]
        return [self.site.root + path.removeprefix(owner.root) for path in paths if mounts.within(path, owner.root)]

    def _has_etags(self) -> bool:
        others = () if self.fleet_role.is_edge else self.fleet_role.servers
        if all(self.site.of(other).web_server["name"] == self.role for other in others):
            return True
        self.derive("ETag", "off", "each web server spells it differently, so a download resumes by its date")
        return False

    def _prerequisites(self, hotlink: Hotlinks | None) -> list[File]:
        files = [File(path=hotlink["table"])] if hotlink else []
        for folder in (each["root"] for each in self.site.offload):
            files.append(File(path=folder, directory=True))
            if mounts.within(folder, self.site.root) or mounts.within(self.site.root, folder):
                self.warnings.append(
                    f"{folder} overlaps the tree, so its files can be fetched without the application."
                )
        return files

    def _sum_up(self, name: str, downloads: int) -> None:
        site = self.site
        urls = [site.endpoint(protocol).url(name) for protocol in site.protocols if protocol.startswith("http")]
        served = "a cache of its origin" if site.origins else site.root
        self.summary += [("URL", f"{url}/ serves {served}") for url in urls]
        if urls:
            self.summary.append(("Health", f"{urls[0]}/.mirror/health"))
        self.summary.append(("Capacity", f"{downloads:,} downloads at once, on {self.role}"))


def immutable_regex(patterns: list[str]) -> str:
    """Match the URL path of a file that never changes. It has no backslash, which the servers read differently."""
    escapes = str.maketrans({"*": ".*", ".": "[.]", "+": "[+]"})
    choices = "|".join(pattern.removeprefix("/").translate(escapes) for pattern in patterns) or "(?!)"
    moves = f"(?!.*/by-hash/)(?:.*[-_./])?(?i:{MOVING})(?:[-_./]|$)"
    return f"^/(?!{moves})(?:{choices})(?<!/)$"
