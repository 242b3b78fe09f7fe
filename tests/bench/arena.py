"""Our web servers and their peers, on the same files. One of them runs at a time."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ansible_collections.mirrorsmith.node.plugins.module_utils.benchmark import scratch
from ansible_collections.mirrorsmith.node.plugins.module_utils.units import MIB, divide_up
from lab import releases
from lab.images import LOAD, PEERS
from lab.outside import NET_ADMIN
from lab.shell import DOCKER, SUDO, run, say, wait_for

from bench import machine
from bench.inside import LONG
from bench.node import HERE, Node, add_distance, equip, inside

OURS = ("lighttpd", "nginx", "apache")
THREADED = "nginx with threads"  # as it is planned for spindles
RELEASED = {f"{server} at {releases.FIRST}": server for server in ("lighttpd", "apache")}
BUILT = {**{server: server for server in OURS}, THREADED: "nginx", **RELEASED}  # by the playbook, each with its server
STOCK = {"stock Apache": "apache2", "stock lighttpd": "lighttpd", "stock nginx": "nginx"}
NGINX, DEEP_NGINX, APACHE_2005 = "tuned nginx", "tuned nginx, no limit on unsent bytes", "Apache of 2005"
VOLUME = "mirrorsmith-bench"
COLD_FILES, COLD_SIZE = 200, 16 * MIB
CERTIFICATE = "/usr/local/etc/node.pem"
HTTPS: dict[str, Any] = {"mirror_protocols": "http, https", "tls_certificate": CERTIFICATE, "tls_key": CERTIFICATE}
TRANSIENT = f"systemd-run --collect -u peer -p TasksMax=infinity -p LimitNOFILE={min(machine.HOST.open_files, 65536)}"


class Arena:
    def __init__(self, release: str) -> None:
        self.release = release
        self._nodes: dict[str, Node] = {}
        self._settings: dict[str, dict[str, Any]] = {}
        self._stock_kernel: dict[str, str] = {}

    def close(self) -> None:
        if self._nodes:
            _remove_all()

    @contextmanager
    def serving(self, name: str, downloads: int = 10_000, *, cold: bool = False, **settings: Any) -> Iterator[Node]:
        """Start a server afresh. `downloads` and `cold` tell it what to be sized for; `settings` are for ours."""
        node = self._node(name if name in BUILT else "peers")
        if name in BUILT:
            unit, is_slow = f"mirror-{BUILT[name]}", cold or name == THREADED
            self._configure(node, name, {"mirror_downloads": downloads, "mirror_slow_storage": is_slow, **settings})
            node.ssh(f"systemctl reset-failed; systemctl restart {unit}")
        else:
            unit = self._start_peer(node, name, downloads, cold=cold)
        try:
            wait_for(lambda: not node.ssh("curl -sm5 127.0.0.1", check=False).returncode, name, 30)
            node.ssh("sleep 1")  # for its other processes
            _warm()
            yield node
        finally:
            node.ssh(
                f"systemctl stop {unit} 'mirror-lighttpd@*'; find /var/log -name access.log -exec truncate -s0 {{}} +"
            )

    def _configure(self, node: Node, name: str, settings: dict[str, Any]) -> None:
        if self._settings.get(name) != settings:
            tags = [f"--tags=limits,tls,{BUILT[name]}"] if name in self._settings else []
            # The peers have nothing that reads their logs.
            node.configure(
                *tags, mirror_web_server=BUILT[name], mirror_monitoring=False, mirror_allow_restart=True, **settings
            )
            self._settings[name] = settings

    def _start_peer(self, node: Node, name: str, downloads: int, *, cold: bool) -> str:
        unlimited = {"net.ipv4.tcp_notsent_lowat": str(2**32 - 1)} if name == DEEP_NGINX else {}
        _set_kernel(node, self._stock_kernel if name in STOCK else machine.planned() | unlimited)
        if name in STOCK:
            node.ssh(f"systemctl reset-failed; systemctl start {STOCK[name]}")
            return STOCK[name]
        if name == APACHE_2005:
            command = ". /etc/apache2/envvars; mkdir -p /run/apache2; exec apache2 -d /etc/apache2-2005 -DFOREGROUND"
            node.ssh(f"{TRANSIENT} sh -c '{command}'")
        else:
            # A worker for each core, or as many as the descriptors need. Threads pay only when the disk is slow.
            workers = max(machine.HOST.cores, divide_up(downloads, 7200))
            node.ssh(f"echo 'aio {'threads' if cold else 'off'};' >/etc/nginx/aio.conf")
            node.ssh(f"{TRANSIENT} nginx -c /etc/nginx/tuned.conf -g 'daemon off; worker_processes {workers};'")
        return "peer"

    def _node(self, name: str) -> Node:
        if name not in self._nodes:
            say(f"Building the Debian {self.release} container for {name}")
            is_first = not self._nodes
            if is_first:
                _remove_all()
            node, disk = _container(name), machine.docker_disk()
            node.commit = releases.FIRST if name in RELEASED else ""
            node.packages = PEERS if name == "peers" else LOAD
            # The files are on a volume, and only a cold read of them meets this limit.
            slow_disk = [f"--device-read-bps={disk}:50mb", f"--device-read-iops={disk}:200"]
            volumes = [f"--volume={VOLUME}:{path}" for path in ("/srv/mirror", "/var/www/html")]
            # SYS_PTRACE shows it the memory of its own servers.
            node.create(
                self.release,
                options=[*NET_ADMIN, "--cap-add=SYS_PTRACE", "--device=/dev/net/tun", *slow_disk, *volumes],
            )
            self._nodes[name] = node
            self._prepare(node)
            if is_first:
                inside(node, "fill", readers=COLD_FILES, each=COLD_SIZE)
        return self._nodes[name]

    def _prepare(self, node: Node) -> None:
        equip(node)
        add_distance(node, 100)
        # Where Docker's storage is FUSE, a directory with group permissions costs each stat a request for its ACL.
        node.ssh("chmod g= / /var /var/www")
        if node.packages == PEERS:
            values = node.ssh(f"sysctl --values {' '.join(machine.PER_NETWORK)}").stdout.decode().splitlines()
            self._stock_kernel = dict(zip(machine.PER_NETWORK, values, strict=True))
            node.ssh("cat >/etc/nginx/tuned.conf", stdin=(HERE / "peers/nginx.conf").read_bytes())
            node.ssh("sh", stdin=(HERE / "peers/set-up").read_bytes())
        else:
            _set_kernel(node, machine.planned())
        node.certify(CERTIFICATE)


def _container(name: str) -> Node:
    return Node(f"bench-{name.replace(' ', '-')}")


def _remove_all() -> None:
    for name in (*BUILT, "peers"):
        _container(name).destroy()
    subprocess.run([*DOCKER, "volume", "rm", "--force", VOLUME], capture_output=True, check=False)


def _warm() -> None:
    """From outside the containers' slow disk. A machine may drop idle pages at any time."""
    folder = scratch.folder(run(*DOCKER, "volume", "inspect", "-f", "{{.Mountpoint}}", VOLUME))
    files = [folder / name for name in (*scratch.SIZES, LONG)]
    subprocess.run([*SUDO, "cat", *files], stdout=subprocess.DEVNULL, check=True)


def _set_kernel(node: Node, values: dict[str, str]) -> None:
    """In the container's own network namespace."""
    pid = run(*DOCKER, "inspect", "-f", "{{.State.Pid}}", node.docker_name)
    run(*SUDO, "nsenter", f"--target={pid}", "--net", "sysctl", "--write", *map("=".join, values.items()))
