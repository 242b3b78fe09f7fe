"""The settings of the monitoring role."""

import fnmatch
import re
from typing import Any

from .. import addresses, kinds, parse, quantities
from ..setting import Kind, Reach, Role
from . import mirror

# Without one of these, the host would be out of reach or serve nothing.
VITAL = (
    "ssh* mirror-* network* NetworkManager* systemd-networkd* systemd-journald* systemd-udevd* dbus* mdmonitor* "
    "ifup* nfs-server*"
).split()


def _durations(raw: Any) -> dict[str, int]:
    return {name: quantities.duration(1)(length) for name, length in parse.mapping(raw).items()}


def _unit(raw: Any) -> str:
    name = parse.matching(r"\w[\w.@:-]*", "Use names of systemd units, such as cups or rpcbind.socket.")(raw)
    if any(fnmatch.fnmatchcase(name, pattern) for pattern in VITAL):
        raise parse.Invalid(f"The mirror, or your way in, needs {name}. Take it out.")
    return name if re.search(r"\.(service|socket|timer|path)$", name) else f"{name}.service"


ROLE = Role(
    "monitoring",
    "Export a mirror's metrics for Prometheus",
    "It runs Debian's node exporter, and adds the mirror's own metrics. The alert rules and the Grafana dashboard "
    "are in this role's `files`.",
    """
- hosts: mirrors
  become: true
  roles:
    - role: mirrorsmith.node.monitoring
      monitoring_address: 10.0.0.5
      monitoring_disabled_services: [cups, avahi-daemon]
""",
)

ROLE.own_name("monitoring_wanted", mirror.monitoring)
repositories = ROLE.own_name("monitoring_repositories", mirror.repositories, Reach.ROLE)
address = ROLE.setting(
    "monitoring_address",
    kinds.text("IP address", addresses.listening_address),
    "127.0.0.1",
    "Where the exporter listens. `::` means every address.",
)
port = ROLE.setting("monitoring_port", kinds.PORT, 9100, "The exporter's port.")
interval = ROLE.setting(
    "monitoring_interval", kinds.duration(1), "1m", "How often the mirror's own metrics are brought up to date."
)
stale_after = ROLE.setting(
    "monitoring_stale_after",
    kinds.duration(1),
    None,
    "The age of the last good sync at which a repository is stale. With none, it follows each one's schedule.",
)
stale_after_by_repository = ROLE.setting(
    "monitoring_stale_after_by_repository",
    Kind("mapping of names to times", _durations),
    {},
    "The age at which a repository is stale, by its name, for those that need another.",
)
disabled_services = ROLE.setting(
    "monitoring_disabled_services",
    kinds.words("units", _unit),
    [],
    "Units to stop and disable, on a host that has them.",
)
expected_ports = ROLE.setting(
    "monitoring_expected_ports",
    kinds.PORTS,
    [],
    "Ports of other programs that `verify` should not name, such as `25` or `161/udp`.",
)
