"""A VM that boots as a server does: its firmware looks for a boot loader on its disks."""

import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

from lab.disks import by_id
from lab.installer import source
from lab.playbook import play
from lab.shell import PROJECT, run, say, ssh_key, wait_for
from lab.vm import SHORTCUTS, VM

SYSTEM_DISKS = ("sys1", "nvme1")
DISKS = {"d1": "512M", "sys1": "9G", "d2": "515M", "nvme1": "9G", "d3": "513M"}
SOURCE_ADDRESS = "10.0.2.100"
OVMF = Path("/usr/share/OVMF")
HERE = Path(__file__).parent


def firmware() -> str:
    chosen = os.environ.get("MIRROR_FIRMWARE") or "uefi"
    if chosen not in ("bios", "uefi"):
        raise SystemExit(f"MIRROR_FIRMWARE is {chosen!r}. Set it to bios or uefi.")
    return chosen


class Machine(VM):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        server = shlex.join([sys.executable, "-I", str(HERE / "serve.py"), str(self.directory / "served")])
        self.network_options = f",guestfwd=tcp:{SOURCE_ADDRESS}:80-cmd:{server}"

    def install_system(self) -> None:
        """Run Debian's installer, with the preseed file that `discover` writes."""
        run(PROJECT / "tests/lab/install-tools", "installer")
        fetched, served = source.build(), self.directory / "served"
        served.mkdir()
        (served / "debian").symlink_to(fetched / "debian")
        self._write_preseed(served / "preseed.cfg")
        initrd, added = self.directory / "installer.img", self.directory / "added.gz"
        pack = "bsdtar --create --format=newc --gzip --options=compression-level=1 --uid=0 --gid=0 --file".split()
        run(*pack, added, "-C", HERE / "initrd", ".", "-C", fetched / "additions", ".")
        initrd.write_bytes((fetched / "initrd.gz").read_bytes() + added.read_bytes())
        if firmware() == "uefi":
            shutil.copy(OVMF / "OVMF_VARS_4M.fd", self.directory / "nvram.fd")

        say(f"Installing Debian under {firmware()}. The installer's log is {self.directory}/installer.log")
        line = f"preseed/url=http://{SOURCE_ADDRESS}/preseed.cfg DEBIAN_FRONTEND=text --- console=ttyS0 {SHORTCUTS}"
        installer = ["-kernel", str(fetched / "linux"), "-initrd", str(initrd), "-append", line]
        self._start(list(DISKS), [*self._system(), *installer, "-no-reboot", "-serial", "file:installer.log"])
        wait_for(self._has_installed, "the installer", 3600)

    def boot(self, disks: list[str]) -> None:
        """OVMF finds only the first SCSI disk. The installer had a data disk there."""
        super().boot(sorted(disks, key=lambda name: name not in SYSTEM_DISKS))

    def power_off(self) -> None:
        self.ssh("systemctl poweroff", check=False)
        wait_for(lambda: not self.is_running, f"{self.name} to power off")

    def _write_preseed(self, path: Path) -> None:
        variables = {
            "discover_preseed": str(path),
            "discover_system_disks": ",".join(map(by_id, SYSTEM_DISKS)),
            "discover_ssh_key": ssh_key().with_suffix(".pub").read_text(),
        }
        done = play("mirrorsmith.node.discover", [], variables, env={})
        if not done.ok:
            raise RuntimeError(done.output)

    def _has_installed(self) -> bool:
        console = (self.directory / "console.log").read_text(errors="replace")
        if "Prompt: " in console or "[Press enter to continue]" in console:
            raise RuntimeError(f"The installer asks a question:\n{console[-1500:]}")
        return not self.is_running

    def _system(self) -> list[str]:
        if not (self.directory / "nvram.fd").exists():
            return []
        code = f"if=pflash,format=raw,readonly=on,file={OVMF}/OVMF_CODE_4M.fd"
        return ["-drive", code, "-drive", "if=pflash,format=raw,file=nvram.fd"]

    def _device(self, name: str) -> dict[str, Any]:
        """A BIOS is told which disks to boot from. QEMU keeps place 0 for a kernel. UEFI goes by its own entries."""
        has_place = name in SYSTEM_DISKS and not self._system()
        return super()._device(name) | ({"bootindex": SYSTEM_DISKS.index(name) + 1} if has_place else {})
