"""Unprivileged Docker containers that boot systemd. They can change none of the kernel's settings."""

import subprocess
from collections.abc import Sequence

from lab.host import Host
from lab.images import container_image
from lab.shell import DOCKER, run

NAMES = ("default", "web", "sync", "peer", "bench", "traffic")


class Container(Host):
    host_name = "node.test"
    packages: Sequence[str] = ()
    command: Sequence[str] = ("/lib/systemd/systemd",)

    @property
    def docker_name(self) -> str:
        return f"mirrorsmith-{self.name}"

    def create(self, release: str, user: str = "root", options: Sequence[str] = ()) -> None:
        self.destroy()
        run(
            *DOCKER,
            *f"run --detach --name {self.docker_name} --hostname {self.host_name} --env container=docker".split(),
            # For systemd to manage its own part of the tree. Docker before 28 can't make just that part writable.
            *"--cgroupns=host --volume /sys/fs/cgroup:/sys/fs/cgroup:rw".split(),
            *"--tmpfs /run --tmpfs /run/lock --sysctl net.ipv6.conf.all.disable_ipv6=0".split(),
            # Volumes keep the tree and the logs off the storage driver, which may be FUSE.
            *"--volume /srv --volume /var/log".split(),
            *options,
            container_image(release, self.packages),
            *self.command,
        )
        address = run(*DOCKER, "inspect", "-f", "{{.NetworkSettings.Networks.bridge.IPAddress}}", self.docker_name)
        self._record(address=address, ssh_port=22, http_port=80, user=user, release=release)
        self._wait_for_ssh()

    def destroy(self) -> None:
        subprocess.run([*DOCKER, "rm", "--force", "--volumes", self.docker_name], capture_output=True, check=False)
        super().destroy()
