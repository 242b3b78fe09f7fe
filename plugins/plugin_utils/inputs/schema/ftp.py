"""The settings of the ftp role."""

from .. import addresses, kinds, parse
from ..setting import Kind, Reach, Role
from . import mirror

_ipv4 = parse.matching(r"(\d{1,3}\.){3}\d{1,3}", "Use the IPv4 address by which clients reach the node.")


ROLE = Role(
    "ftp",
    "Serve a mirror over anonymous FTP",
    "Serves the tree read-only in a chroot, with Debian's vsftpd, from `mirror-ftp.socket`.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.ftp
      ftp_passive_ports: 50000-50999
""",
)

host_name = ROLE.own_name("ftp_host_name", mirror.name, Reach.ROLE)
ROLE.own_name("ftp_root", mirror.root)
ROLE.own_name("ftp_port", mirror.ftp_port)
connections = ROLE.setting(
    "ftp_connections",
    kinds.count(1, 20_000),
    None,
    "How many clients to serve at once. With none, what an eighth of the RAM holds.",
)
connections_per_client = ROLE.setting(
    "ftp_connections_per_client", kinds.count(1, 20_000), 20, "How many connections may come from one address."
)
timeout = ROLE.setting("ftp_timeout", kinds.duration(5), "5m", "How long a client may be silent.")
passive_ports = ROLE.setting(
    "ftp_passive_ports",
    Kind("range of ports", addresses.port_range),
    "61000-61999",
    "The ports for data connections, which a firewall must let in. The default is above the kernel's own range.",
)
passive_address = ROLE.setting(
    "ftp_passive_address",
    kinds.text("IPv4 address", _ipv4),
    None,
    "The IPv4 address to tell clients, for a node behind NAT.",
)
bandwidth = ROLE.setting(
    "ftp_bandwidth", kinds.RATE, 0, "The rate of each download, such as `100 Mbit`. 0 means no limit."
)
extra_config = ROLE.setting(
    "ftp_extra_config", kinds.CONFIG_LINES, [], "Lines of your own for the end of `vsftpd.conf`."
)
