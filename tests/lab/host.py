"""A lab host as the tests see it: something to SSH into, with a web port."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from lab.shell import STATE, ssh_key, wait_for

P256 = "ec -pkeyopt ec_paramgen_curve:P-256"


class Host:
    emulated = False

    def __init__(self, name: str) -> None:
        self.name = name
        self.directory = STATE / name
        self.ssh_config = self.directory / "ssh_config"
        self.inventory = self.directory / "inventory.json"

    @property
    def state(self) -> dict[str, Any]:
        return dict(json.loads((self.directory / "state.json").read_text()))

    @property
    def url(self) -> str:
        return f"http://{self.state['address']}:{self.state['http_port']}"

    def ssh(self, command: str, *, check: bool = True, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run a shell command on the host, as root."""
        ssh: list[str | Path] = ["ssh", "-F", self.ssh_config, "node", command]
        done = subprocess.run(ssh, input=stdin, capture_output=True, check=False)
        if check and done.returncode:
            raise RuntimeError(f"{command!r} failed on {self.name}: {done.stderr.decode()}")
        return done

    def sh(self, command: str, stdin: bytes = b"") -> str:
        """What a command that must succeed prints."""
        return self.ssh(command, stdin=stdin).stdout.decode().strip()

    def succeeds(self, command: str) -> bool:
        return self.ssh(command, check=False).returncode == 0

    def certify(self, certificate: str, key: str = "", algorithm: str = P256) -> None:
        """Make a self-signed certificate on the host. Its file also holds the key, unless the key is given a path."""
        self.ssh("command -v openssl || apt-get install -qq --no-install-recommends openssl")
        request = f"openssl req -x509 -newkey {algorithm} -noenc -subj /CN=mirror.example.org -days 90"
        self.ssh(f"{request} -keyout {key or certificate} -out {certificate}")

    def destroy(self) -> None:
        shutil.rmtree(self.directory, ignore_errors=True)

    def _record(self, **state: Any) -> None:
        """Write down how to reach the host, for SSH, for Ansible and for later lab commands."""
        self.directory.mkdir(parents=True, exist_ok=True)
        (self.directory / "state.json").write_text(json.dumps(state))
        self.ssh_config.write_text(
            f"HostName {state['address']}\nPort {state['ssh_port']}\nUser root\n"
            f'IdentityFile "{ssh_key()}"\nIdentitiesOnly yes\n'
            "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\nLogLevel ERROR\n"
            "ConnectTimeout 60\nServerAliveInterval 30\nKexAlgorithms curve25519-sha256\n"
            "ControlMaster auto\nControlPath /tmp/mirrorsmith-%i-%C\nControlPersist 120\n"
        )
        node = {"ansible_user": state["user"], "ansible_ssh_common_args": f"-F '{self.ssh_config}'"}
        node["ansible_timeout"] = 120  # On a busy machine, an emulated host needs over 10 s to start Python or sudo.
        self.inventory.write_text(json.dumps({"mirror_nodes": {"hosts": {"node": node}}}))

    def _wait_for_ssh(self) -> None:
        wait_for(lambda: self.ssh("test ! -e /run/nologin", check=False).returncode == 0, f"SSH on {self.name}", 400)
