"""What a host offers to the network, by the settings of the roles that listen."""

from . import serving
from .daemons import port_range
from .inputs import Inputs
from .inventory import Inventory
from .storage import web_server


def protocols(inventory: Inventory, site: Inputs) -> list[str]:
    chosen = site.get("mirror_protocols", serving.protocols) if inventory.part.serves else []
    # An edge has no tree to give rsync or FTP.
    return [protocol for protocol in chosen if protocol.startswith("http") or not inventory.part.is_edge]


def server(inventory: Inventory, site: Inputs) -> str:
    return "apache" if inventory.part.is_edge else site.get("mirror_web_server", web_server)


def ports(inventory: Inventory) -> list[int]:
    site = inventory.inputs("mirror")
    web = server(inventory, site)
    keys = {"http": f"{web}_http_port", "https": f"{web}_https_port", "rsync": "rsyncd_port", "ftp": "ftp_port"}
    chosen = [keys[protocol] for protocol in protocols(inventory, site)]
    return [inventory.inputs(key.partition("_")[0]).get(key, serving.port) for key in chosen]


def passive_ports(inventory: Inventory) -> list[list[int]]:
    if "ftp" not in protocols(inventory, inventory.inputs("mirror")):
        return []
    passive = inventory.inputs("ftp").get("ftp_passive_ports", port_range)
    return [[passive[0], passive[-1]]]


def storage_peers(inventory: Inventory) -> list[str]:
    """The other ends of this host's NFS traffic."""
    names = [inventory.part.owner] if inventory.part.owner else inventory.part.clients
    return list(filter(None, map(inventory.storage_address, names)))
