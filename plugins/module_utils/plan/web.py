"""What the two web servers plan alike, so that a client can't tell them apart."""

from abc import abstractmethod
from typing import Any

from ..host import mounts
from ..host.facts import Host
from ..units import human
from . import capacity, media_types, offload, parse, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .storage import web_server

USER = "www-data"
SHARED = "/var/lib/mirror/web"  # what other services keep there, the server may read
HOTLINKS = f"{SHARED}/hotlink/blocked"
# A name or a directory with one of these words is a link that moves, as epel-release-latest-9.noarch.rpm is.
MOVING = "latest|current|newest|nightly|daily"

_pattern = parse.matching(r"[\w*.+~/-]+", "Use patterns such as *.deb, of letters, digits and *._+~/- only.")


class Web(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.limit = capacity.MOST_DOWNLOADS  # whatever the RAM
        self.origins: list[str] = []  # of an edge
        self.name = inputs.optional(f"{role}_host_name", serving.host_name)
        self.root = inputs.get(f"{role}_root", parse.tree)
        protocols = inputs.get(f"{role}_protocols", serving.protocols)
        self.public, self.tls = "http" in protocols, "https" in protocols
        self.port = inputs.get(f"{role}_http_port", serving.port)
        self.https_port = inputs.get(f"{role}_https_port", serving.port)
        self.downloads = inputs.optional(f"{role}_downloads", capacity.downloads_wanted)
        self.open_files = inputs.optional(f"{role}_open_files", capacity.open_files_wanted)
        self.processes = inputs.optional(f"{role}_processes", parse.count(1, 2000))
        self.sendfile = inputs.get(f"{role}_sendfile", parse.boolean)
        self.slow = inputs.optional(f"{role}_slow_storage", parse.boolean)
        self.header = inputs.optional(f"{role}_listing_header", parse.text)
        self.footer = inputs.optional(f"{role}_listing_footer", parse.text)
        self.immutable = inputs.get(f"{role}_immutable_patterns", parse.each(_pattern))
        self.immutable_days = inputs.get(f"{role}_immutable_days", parse.count(1, 3650))
        self.log_days = inputs.get(f"{role}_log_days", parse.count(1, 3650))
        self.allow_restart = inputs.get(f"{role}_allow_restart", parse.boolean)
        self.hotlink = inputs.get(f"{role}_hotlink", parse.boolean)
        self.replacement = inputs.optional(f"{role}_hotlink_replacement", parse.url_path)
        # An edge passes such a request on to its origin.
        self.offload = [] if self.part.is_edge else offload.entries(inputs, f"{role}_offload")
        self.warnings += [
            f"{each['root']} overlaps the tree, so its files can be fetched without the application."
            for each in self.offload
            if mounts.within(each["root"], self.root) or mounts.within(self.root, each["root"])
        ]
        others = [name for name in self.part.servers if name != inventory.host and not self.part.is_edge]
        self.etags = all(inventory.of(name).get("mirror_web_server", web_server) == role for name in others)

    def ports(self) -> dict[str, int]:
        return {
            f"{self.role}_http_port": self.port,
            **({f"{self.role}_https_port": self.https_port} if self.tls else {}),
        }

    def ask(self) -> dict[str, list[Any]]:
        directories = [self.root, *(each["root"] for each in self.offload)]
        return {"directories": directories, "slowness": [self.root], "texts": [media_types.TABLE]}

    def slowness(self, host: Host) -> str:
        """What a cold read waits for, if that takes long enough to size for."""
        found = "NFS" if self.part.mounts else host.slowness.get(self.root, "")
        return found if self.slow is None else (found or "slow storage") * self.slow

    def check_fit(self, host: Host, setting: str, count: int, what: str, each: int) -> None:
        """The number of downloads is held to the RAM elsewhere. This does the same for the operator's own workers."""
        key = f"{self.role}_{setting}"
        if self.inputs.is_set(key) and count * each > host.memory:
            self.inputs.reject(
                key,
                f"That makes {count:,} {what} of {human(each)} each, and the RAM holds {host.memory // each:,}. "
                "Use fewer, or leave it out.",
            )

    @abstractmethod
    def cost(self) -> int:
        """The server's own memory for each connection."""

    @abstractmethod
    def spread(self, host: Host, connections: int, open_files: int) -> dict[str, Any]:
        """Share the connections out between processes. The result names the units that run them, as "workers"."""

    def plan(self, host: Host) -> dict[str, Any]:
        name = serving.public_name(self, self.name, host)
        cost = self.cost()
        downloads = capacity.size(self, host, self.downloads, cost, f"{self.role}_downloads", self.limit)
        open_files = capacity.open_files(self, host, self.open_files, f"{self.role}_open_files")
        if not self.etags:
            self.derive("ETag", "off", "the two web servers spell it differently, so a download resumes by its date")
        urls = [serving.url("http", name, self.port)] * self.public
        urls += [serving.url("https", name, self.https_port)] * self.tls
        tree = serving.tree(self.root, host)
        return {
            **self.spread(host, capacity.connections(downloads), open_files),
            **tree,
            "server": self.role,
            "unit": f"mirror-{self.role}.service",
            "name": name,
            "urls": urls,
            "user": USER,
            "port": self.port,
            "public": self.public,
            "https_port": self.https_port if self.tls else None,
            "downloads": downloads,
            "open_files": open_files,
            "backlog": self.derive("accept queue", capacity.backlog(host), "as long as the kernel's"),
            "sendfile": self.sendfile,
            "etags": self.etags,
            "origins": self.origins,
            "offload": self.offload,
            # For file_set: the server does not start without these.
            "prerequisites": [{"path": HOTLINKS}] * self.hotlink
            + [{"path": each["root"], "directory": True} for each in self.offload],
            "hotlink": {"table": HOTLINKS, "replacement": self.replacement} if self.hotlink else None,
            "shared": SHARED,
            "health": f"{SHARED}/health",
            "watched": [] if self.origins else list(dict.fromkeys([self.root, *tree["required_mounts"]])),
            "units": ["mirror-health.service"],
            "header": self.header or name,
            "footer": self.footer or "",
            "types": media_types.plan(host.texts.get(media_types.TABLE, "")),
            "work_files": serving.WORK_FILES,
            "immutable": immutable_regex(self.immutable),
            "immutable_seconds": self.immutable_days * 86400,
            "log_days": self.log_days,
            "allow_restart": self.allow_restart,
        }


def immutable_regex(patterns: list[str]) -> str:
    """Match the URL path of a file that never changes. It has no backslash, which the servers read differently."""
    escapes = str.maketrans({"*": ".*", ".": "[.]", "+": "[+]"})
    choices = "|".join(pattern.removeprefix("/").translate(escapes) for pattern in patterns) or "(?!)"
    moves = f"(?!.*/by-hash/)(?:.*[-_./])?(?i:{MOVING})(?:[-_./]|$)"
    return f"^/(?!{moves})(?:{choices})(?<!/)$"
