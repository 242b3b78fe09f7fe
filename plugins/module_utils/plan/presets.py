"""What each distribution's mirror guide asks for. docs/sync.md names the guides."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "debian": {"description": "Debian", "layout": "apt", "trace": "project/trace", "schedule": "1h"},
    # One Release file lists the architectures of both Ubuntu's main archive and its ports archive.
    "ubuntu": {"description": "Ubuntu", "layout": "apt", "trace": "project/trace", "schedule": "4h", "partial": True},
    "fedora": {"description": "Fedora Linux", "layout": "rpm", "trace": "fullfiletimelist-fedora", "schedule": "4h"},
    "epel": {
        "description": "Extra Packages for Enterprise Linux",
        "layout": "rpm",
        "trace": "fullfiletimelist-epel",
        "schedule": "4h",
    },
    "arch": {"description": "Arch Linux", "layout": "pacman", "trace": "lastupdate", "schedule": "1h"},
}
# The names that mirrors usually give them.
NAMES = {
    **{name: name for name in PRESETS},
    "debian-security": "debian",
    "ubuntu-ports": "ubuntu",
    "fedora-epel": "epel",
    "archlinux": "arch",
}
TRACE_STYLES = {"debian": "debian", "ubuntu": "debian", "arch": "arch"}
