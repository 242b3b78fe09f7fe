"""Promise 8: upgraded code comes into force or is reported, and no download is cut. The packages are Debian's."""

import socket

import pytest
from lab import http, packages
from lab.shell import wait_for

PACKAGES = {"apache": "apache2-bin", "lighttpd": "lighttpd", "nginx": "nginx"}
LIBRARY = "libpcre2-8-0"  # Each server has it.
FILES = {"name": "files", "upstream": "rsync://127.0.0.1:8873/files", "schedule": "manual"}
WITH_ALL = {
    "mirror_protocols": "http https rsync ftp",
    "tls_certificate": "/etc/ssl/own.pem",
    "tls_key": "/etc/ssl/own.pem",
    "mirror_security_updates": True,
}


def old_files(node, descriptor):
    """What its main processes have mapped that is deleted, as their own user sees it."""
    pids = node.sh(f"systemctl show --value -p MainPID '{descriptor['workers']}'").split()
    look = "setpriv --reuid=www-data --regid=www-data --clear-groups"
    look += " --inh-caps=+net_bind_service --ambient-caps=+net_bind_service"
    maps = node.sh(f"{look} cat {' '.join(f'/proc/{pid}/maps' for pid in pids)}").splitlines()
    return {row.split()[5] for row in maps if " /usr/" in row and row.endswith("(deleted)")}


def check_it_comes_into_force(node, descriptor, download, digest):
    """At once if a reload brings it, and otherwise once the last download has ended."""
    waits = not descriptor["reload_takes_new_code"]
    assert bool(old_files(node, descriptor)) == waits
    assert (node.unit in packages.pending(node.lab)) == waits
    assert download.finish() == digest
    node.sh("systemctl start mirror-updates")  # as its timer does
    node.wait_until_serving()
    assert old_files(node, descriptor) == set()
    assert packages.pending(node.lab) - {"reboot"} == set()


def test_the_server_is_upgraded_under_a_download_and_outlives_its_next_reloads(node, big, descriptor):
    packages.go_back(node.lab, PACKAGES[node.server])
    node.wait_until_serving()
    download = http.SlowDownload(node.url, "/big.iso")
    packages.upgrade(node.lab, PACKAGES[node.server])
    node.sh(f"systemctl reload {node.unit} && logrotate --force /etc/logrotate.d/mirror")
    assert node.get("/").status == 200
    said = "nothing" if descriptor["reload_takes_new_code"] else f"{node.unit} runs the old "
    assert f"Pending   {said}" in node.play("verify").output
    check_it_comes_into_force(node, descriptor, download, big)


@pytest.mark.slow
def test_site_reports_old_code_and_restarts_only_when_allowed(node, big, descriptor):
    download = http.SlowDownload(node.url, "/big.iso")
    node.sh(f"cd /var/tmp && apt-get -qq download {LIBRARY} && dpkg --install {LIBRARY}_*.deb")  # so apt's hook is idle
    output = node.play("site").output
    assert ("Pending   nothing" in output) == descriptor["reload_takes_new_code"]
    assert bool(old_files(node, descriptor)) != descriptor["reload_takes_new_code"]
    assert download.finish() == big
    download = http.SlowDownload(node.url, "/big.iso")
    assert "Pending   nothing" in node.play("site", mirror_allow_restart=True).output
    assert old_files(node, descriptor) == set()
    download.finish()


@pytest.mark.slow
def test_new_code_that_refuses_the_configuration_leaves_the_old_serving(node, descriptor):
    file = f"/etc/mirror/{node.server}/server.conf"
    node.sh(f"cp {file} /var/tmp/good; echo '}} no such thing' >>{file}")
    packages.upgrade(node.lab, LIBRARY)
    assert node.get("/").status == 200
    assert any(unit.startswith(f"mirror-{node.server}") for unit in packages.pending(node.lab))
    node.sh(f"cp /var/tmp/good {file}; systemctl start mirror-updates")
    node.wait_until_serving()
    assert old_files(node, descriptor) == set()


@pytest.mark.slow
def test_a_reboot_that_waits_is_reported(node):
    node.sh("touch /run/reboot-required; echo dbus >/run/reboot-required.pkgs; systemctl start mirror-updates")
    assert "reboot" in packages.pending(node.lab)
    assert "Pending   A reboot is needed: dbus asked for it." in node.play("verify").output
    node.sh("rm /run/reboot-required*; systemctl start mirror-updates")
    assert "reboot" not in packages.pending(node.lab)


@pytest.mark.slow
def test_security_updates_install_themselves_and_cut_no_protocol(node, big, descriptor):
    node.lab.certify("/etc/ssl/own.pem")
    node.put("files/big.iso", node.get("/big.iso").body)
    settings = {**WITH_ALL, "mirror_repositories": [FILES]}
    node.play("site", **settings)
    assert node.play("site", "--tags=updates", **settings).changed == 0
    node.sh("systemctl stop apt-daily.timer apt-daily-upgrade.timer")  # The test runs their job itself.
    upgraded = [LIBRARY, "rsync", PACKAGES[node.server]]
    for package in upgraded:
        packages.go_back(node.lab, package)
    node.wait_until_serving()
    download = http.SlowDownload(node.url, "/big.iso")
    clients = {
        "https": "curl -sk --limit-rate 50k -o /var/tmp/by-https https://127.0.0.1/big.iso",
        "ftp": "curl -s --limit-rate 50k -o /var/tmp/by-ftp ftp://127.0.0.1/big.iso",
        "rsync": "rsync --bwlimit=50 --inplace rsync://127.0.0.1/files/big.iso /var/tmp/by-rsync",
    }
    for name, command in clients.items():
        node.sh(f"systemd-run --unit=mirror-by-{name} {command}")  # By that name needrestart leaves it alone.
    wait_for(lambda: node.succeeds("test -s /var/tmp/by-ftp -a -s /var/tmp/by-rsync"), "the clients", 20)
    transfers = "systemctl show --value -p MainPID 'mirror-by-*' 'mirror-ftp@*' 'mirror-rsyncd@*' | sort"
    sshd = "systemctl show --value -p MainPID ssh"
    transfers_before, sshd_before = node.sh(transfers), node.sh(sshd)

    node.sh("rm -f /var/lib/apt/periodic/*-stamp && /usr/lib/apt/apt.systemd.daily")
    for package in upgraded:
        assert packages.installed(node.lab, package) == packages.versions(node.lab, package)[0]
    # Without SYS_PTRACE, root can look at a connection only until it has chosen a module.
    with socket.create_connection((node.lab.state["address"], 873), 20) as greeted:
        greeted.recv(100)
        packages.upgrade(node.lab, "vsftpd", "rsync", "prometheus-node-exporter", LIBRARY)
        waiting = packages.pending(node.lab)
    assert "mirror-rsyncd@.service" in waiting
    assert "mirror-node-exporter.service" not in waiting
    assert node.sh(sshd) != sshd_before  # needrestart has been at work.
    node.lab.certify("/etc/ssl/own.pem")
    node.sh("systemctl start mirror-certificate")
    assert node.succeeds("curl -s --cacert /etc/ssl/own.pem --connect-to ::127.0.0.1: https://mirror.example.org/")
    assert node.sh(transfers) == transfers_before
    assert len(transfers_before.split()) == 5
    node.sh("systemctl stop 'mirror-by-*'")
    wait_for(lambda: not node.sh("systemctl list-units -q 'mirror-ftp@*' 'mirror-rsyncd@*'"), "their end", 30)
    check_it_comes_into_force(node, descriptor, download, big)

    node.play("site", mirror_allow_restart=True)
    assert node.sh("apt-config shell on APT::Periodic::Unattended-Upgrade") == ""
