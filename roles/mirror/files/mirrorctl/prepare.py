"""What the sync role has root do on the node. Each change is named, and a second run makes none."""

import os
import pwd
import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import front, requests
from .config import Site
from .errors import SyncError
from .status import stored


def prepare(site: Site) -> Iterator[str]:
    user = pwd.getpwnam(site.user)
    repositories = site.select([])
    if missing := [path for repository in repositories for path in repository.missing_volumes()]:
        raise SyncError(f"{missing[0]} is not mounted. Mount it, or run the site playbook.")
    in_tree = [each.tree for each in repositories] + [site.root / front.DIRECTORY] * bool(repositories)
    is_ours = os.access(site.root, os.W_OK) or not site.root.exists()  # An export takes root's rights away.
    for directory in (site.home, *(path for each in repositories for path in (each.home, each.requests)), *in_tree):
        if not (directory.exists() and _owner(directory) == user.pw_uid):
            if directory in in_tree and not is_ours:
                raise SyncError(f"{directory} is not {site.user}'s yet. Run the site playbook on the tree's own host.")
            directory.mkdir(parents=True, exist_ok=True)
            # chown reaches a directory after what it holds, so a run that is cut short is taken up again.
            subprocess.run(["chown", "-RhP", f"{user.pw_uid}:{user.pw_gid}", directory], check=True)
            yield f"Gave {directory} to {site.user}"
    if is_ours:
        yield from _link_front_page(site)
    in_use = {Path(repository.upstream.password_file) for repository in repositories}
    for file in set(site.secrets.glob("*.password")) - in_use:
        file.unlink()
        yield f"Removed {file}"

    if site.synced_by:
        return
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    key = site.home / ".id_ed25519"
    if not key.exists() and any(repository.upstream.ssh_key == str(key) for repository in repositories):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", site.name, "-f", key], check=True)
        yield f"Made {key}"
    for repository in repositories:
        if repository.scheduled and not stored(repository).started:
            requests.leave(repository, requests.SYNC)
    front.write(site)


def _owner(directory: Path) -> int:
    """Opening it has NFS ask its server, where the owner may just have changed."""
    descriptor = os.open(directory, os.O_DIRECTORY)
    try:
        return os.fstat(descriptor).st_uid
    finally:
        os.close(descriptor)


def _link_front_page(site: Site) -> Iterator[str]:
    """The root stays root's. A file of the operator's own under one of these names is left alone."""
    for name in front.FILES:
        link, target = site.root / name, Path(front.DIRECTORY, name)
        if site.front_page and not os.path.lexists(link):
            link.symlink_to(target)
            yield f"Linked {link}"
        elif not site.front_page and link.is_symlink() and link.readlink() == target:
            link.unlink()
            yield f"Removed {link}"
