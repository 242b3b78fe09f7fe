"""The plans of the web servers and the certificate, and what is known of each server."""

from __future__ import annotations

from typing import Literal, TypedDict

from .common import File, Tree, Units


class StartedWith(TypedDict):
    """Regular expressions that read the server's startup.conf. The first three each have one group."""

    root: str
    port: str
    https_port: str
    loopback_only: str  # matches if plain HTTP is closed to clients


class Descriptor(TypedDict):
    """A role's server.toml. Its files are /etc/mirror/NAME/server.conf, which reloads, and startup.conf."""

    name: str  # of its role
    title: str
    about: str  # for the role's page
    other_names: list[str]  # that mirror_web_server takes for it
    caches_its_tree: bool  # It can keep copies of the host's own files on a cache disk.
    limits_abuse: bool  # It can limit one file, listings and user agents.
    kernel_tls: bool  # It can leave a file's encryption to the kernel.
    edge_cache: str  # How it stores an edge's files, as mirrorctl/edge_caches.py names it. Empty if it can't be one.
    sizes_the_open_file: bool  # If it asks by name first, a stale name gives a new file an old length.
    packages_with_a_service: list[str]  # whose own services are masked before they are installed
    unit: str  # the one that starts it
    workers: str  # a pattern of the units that hold its processes, and are reloaded
    all_units: list[str]  # patterns of all that must stop for a restart
    validate: str  # a shell command that judges the files in $RUNTIME_DIRECTORY
    reload_obstacle: list[str]  # a command that takes the main process id, and prints why a reload must wait
    reload_waits: str  # a file that exists while one does
    reload_takes_new_code: bool  # If not, an upgrade of its packages needs a restart.
    reopen_logs: str  # shell commands, which must do nothing if it is not running
    write_ticket_keys: str  # shell commands that turn the files $now and $before, of 80 bytes, into its own form
    take_ticket_keys: str  # and that make it use them, if it runs
    status_url: str
    started_with: StartedWith


class StatusCheck(TypedDict):
    """What the status page must say, in its lines of the form "Key: value"."""

    subject: str
    keys: list[str]
    test: Literal["is", "adds up to", "is at least as long as"]
    wanted: str


class DirectiveCheck(TypedDict):
    """What the server must have loaded, where it does not report it."""

    file: str
    name: str
    wanted: str


class Offload(TypedDict):
    path: str
    root: str
    host: str
    port: int
    remote: str  # the path at the application
    url: str


class Hotlinks(TypedDict):
    table: str
    replacement: str | None


class Git(TypedDict):
    socket: str
    urls: str  # a regular expression for the paths that go there


class HostName(TypedDict):
    """A repository that is served at the root of other names."""

    names: list[str]
    header: str  # a regular expression for the Host header
    directory: str
    networks: list[str] | None  # None if anyone may fetch it
    git_urls: str  # a regular expression, if it is a git repository


class Restriction(TypedDict):
    urls: str  # a regular expression
    networks: list[str]


class Redirect(TypedDict):
    old: str
    new: str  # with no slash at its end
    plain: str  # a regular expression for `old`
    typed: str  # and one for it as a client sends it


class Rules(TypedDict):
    hosts: list[HostName]
    any_host: str  # a regular expression for the Host header of any of them
    restrictions: list[Restriction]
    closed: list[str]  # their paths under the root
    redirects: list[Redirect]
    headers: dict[str, str]
    always_list: bool
    balancers: list[str]


class MediaTypes(TypedDict):
    by_extension: dict[str, str]
    text: str
    text_names: str
    unknown_names: str


class Processes(TypedDict):
    """How one server runs the downloads."""

    workers: list[str]
    descriptors: int  # the least that each process must be allowed
    status_checks: list[StatusCheck]
    directive_checks: list[DirectiveCheck]


class Listening(TypedDict):
    root: str
    port: int
    public: bool  # Plain HTTP is open to clients.
    https_port: int | None


class WebPlan(Tree, Processes):
    """Each server's planner adds what only its own templates need."""

    server: Descriptor
    servers: list[Descriptor]  # all of them: another may still be running
    units: list[str]  # beside the server's own
    name: str
    user: str
    port: int
    public: bool
    https_port: int | None
    downloads: int
    open_files: int
    backlog: int
    sendfile: bool
    kernel_tls: bool
    kernel_tls_file: str  # which loads the module at boot
    patience: int  # seconds for which a download may stand still
    etags: bool
    origins: list[str]  # of an edge
    offload: list[Offload]
    hotlink: Hotlinks | None
    git: Git | None
    prerequisites: list[File]  # The server does not start without them.
    restricted: list[str]  # directories with access rules of their own, in which verify fetches nothing
    shared: str
    health: str
    watched: list[str]
    rules: Rules
    page_top: str  # HTML, with the next around each listing
    page_bottom: str
    types: MediaTypes
    work_files: str
    immutable: str
    immutable_seconds: int
    log_days: int
    log_size: int | None
    record: str  # the file that lists the digests of the others
    allow_restart: bool
    extra_config: list[str]


class Acme(TypedDict):
    email: str
    server: str | None


class TlsPlan(Units):
    names: list[str]
    acme: Acme | None
    certificate: str
    key: str
    has_secrets: bool
    servers: list[Descriptor]


class EdgePlan(Units):
    origins: list[str]
    interval: int
    store: str
    cache: str  # the server's edge_cache
    sandbox: bool


class GitHttpPlan(Tree):
    wanted: Literal[True]
    needed: bool
    units: list[str]
    directories: list[str]
    paths: dict[str, str]  # each with its directory
    public: list[str]  # the directories that anyone may fetch
    socket: str
    web_user: str
    port: int
    connections: int
    memory: int
