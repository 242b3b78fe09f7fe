"""The settings that every web server's role has. One with more of its own adds them in a file of its name."""

from ....module_utils.plans.web import Descriptor
from .. import kinds
from ..catalog import WEB_SERVERS
from ..setting import Reach, Role
from . import mirror

EXAMPLE = """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.{name}
      {name}_root: /srv/files
      {name}_downloads: 20k
"""
# Each is NAME_root for mirror_root, and so on.
OWN_NAMES = (
    *(mirror.root, mirror.protocols, mirror.http_port, mirror.https_port, mirror.downloads, mirror.open_files),
    *(mirror.sendfile, mirror.slow_storage, mirror.listing_header, mirror.listing_footer, mirror.immutable_patterns),
    *(mirror.immutable_days, mirror.log_days, mirror.hotlink, mirror.hotlink_replacement, mirror.offload),
    mirror.log_size,
)


class Settings:
    def __init__(self, server: Descriptor) -> None:
        name, title = server["name"], server["title"]
        about = f"{server['about']} It takes over from any other of the collection's web servers."
        self.role = role = Role(name, f"Serve a mirror with {title}", about, EXAMPLE.format(name=name))
        role.own_name(f"{name}_host_name", mirror.name)
        for setting in OWN_NAMES:
            role.own_name(setting.name.replace("mirror", name), setting)
        self.allow_restart = role.own_name(f"{name}_allow_restart", mirror.allow_restart, Reach.ROLE)
        self.processes = role.setting(
            f"{name}_processes",
            kinds.count(1, 2000),
            None,
            "How many processes accept downloads. With none, it follows from the downloads, the cores and the storage.",
        )
        self.extra_config = role.setting(
            f"{name}_extra_config",
            kinds.CONFIG_LINES,
            [],
            f"Lines of your own for the end of {title}'s configuration. They are validated with the rest.",
        )


SETTINGS = {name: Settings(server) for name, server in WEB_SERVERS.items()}
