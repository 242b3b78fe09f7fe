"""The collection as a user has it: built, and installed away from the checkout."""

import shutil
import subprocess
from pathlib import Path

from lab.playbook import TOOLS, environment
from lab.shell import PROJECT


def elsewhere(home: Path) -> dict[str, str]:
    """An environment with none of the checkout's settings."""
    (home / "empty.cfg").touch()
    return {
        "ANSIBLE_CONFIG": str(home / "empty.cfg"),
        "ANSIBLE_HOME": str(home),
        "ANSIBLE_COLLECTIONS_PATH": str(home / "collections"),
        "PYTHONPATH": "",
    }


def galaxy(home: Path, *arguments: str | Path) -> None:
    command = [TOOLS / "ansible-galaxy", "collection", *arguments]
    subprocess.run(command, cwd=home, env=environment(elsewhere(home)), stdin=subprocess.DEVNULL, check=True)


def tarball(home: Path) -> Path:
    galaxy(home, "build", PROJECT, "--output-path", home)
    return next(home.glob("*.tar.gz"))


def install_tarball(home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    galaxy(home, "install", tarball(home))
