"""Move a lab host between the versions of a package that Debian's archives offer today."""

import re

from lab.host import Host

APT = "DEBIAN_FRONTEND=noninteractive apt-get -qq --no-install-recommends -o DPkg::Lock::Timeout=120"


def versions(host: Host, package: str) -> list[str]:
    """The newest first. A point release takes in the security archive, so at times there is only one."""
    rows = host.sh(f"apt-cache madison {package}").splitlines()
    return list(dict.fromkeys(row.split("|")[1].strip() for row in rows))


def installed(host: Host, package: str) -> str:
    return host.sh(f"dpkg-query --show --showformat='${{Version}}' {package}")


def go_back(host: Host, package: str) -> None:
    """With the packages that it needs in its own version."""
    version, needs = (
        versions(host, package)[:2][-1],
        host.sh(f"dpkg-query --show --showformat='${{Depends}}' {package}"),
    )
    names = [package, *re.findall(rf"(\S+) \(>?= {re.escape(installed(host, package))}\)", needs)]
    host.sh(f"{APT} install --allow-downgrades {' '.join(f'{name}={version}' for name in names)}")


def upgrade(host: Host, *packages: str) -> None:
    """One that has no newer version has its files replaced all the same."""
    host.sh(f"{APT} install --reinstall {' '.join(packages)}")


def upgrade_release(host: Host, old: str, new: str) -> None:
    """As Debian's release notes say, keeping each configuration file that was changed."""
    host.sh(f"sed -i s/{old}/{new}/ /etc/apt/sources.list && {APT} update")
    host.sh(f"{APT} -o Dpkg::Options::=--force-confdef -o Dpkg::Options::=--force-confold dist-upgrade")


def pending(host: Host) -> set[str]:
    """What the exporter says is waiting: units, and "reboot"."""
    page = host.sh("curl -sf --retry 5 --retry-connrefused 'localhost:9100/metrics?collect[]=textfile' --globoff")
    rows = dict(row.rsplit(" ", 1) for row in page.splitlines() if row.startswith("mirror_"))
    units = {name.split('"')[1] for name, value in rows.items() if "_restart_pending" in name and value == "1"}
    return units | {"reboot"} if rows["mirror_reboot_pending"] == "1" else units
