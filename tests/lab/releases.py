"""Earlier releases, for tests that a node which they built still opens."""

import subprocess
from pathlib import Path

from lab.shell import PROJECT

FIRST = "1c33ea5"


def install(commit: str, folder: Path) -> dict[str, str]:
    """Return the environment in which Ansible runs that release."""
    collection = folder / "ansible_collections/mirrorsmith/node"
    collection.mkdir(parents=True)
    archive = subprocess.run(["git", "archive", commit], cwd=PROJECT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-xC", collection], input=archive, check=True)
    return {"ANSIBLE_COLLECTIONS_PATH": str(folder), "PYTHONPATH": ""}
