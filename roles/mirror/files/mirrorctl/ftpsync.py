"""Let Debian's ftpsync do the transfer, with this node's connection, limits and filters."""

import shlex
import subprocess

from . import rsync
from .config import Repository, Site
from .errors import SyncError
from .trace import TRANSPORTS
from .tree import remove


def transfer(site: Site, repository: Repository, most_deletions: int) -> None:
    remove(repository.staging)
    repository.staging.mkdir()
    # This run holds the real lock. One that a killed run left could name any process by now.
    (repository.tree / f"Archive-Update-in-Progress-{site.name}").unlink(missing_ok=True)
    config = repository.home / ".config/ftpsync/ftpsync.conf"
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(_config(site, repository, most_deletions))
    env = {**rsync.environment(repository), "HOME": str(repository.home)}
    env.pop("SSH_ORIGINAL_COMMAND", None)
    done = subprocess.run(["ftpsync", "sync:all"], env=env, stdin=subprocess.DEVNULL, check=False)
    if done.returncode:
        logs = repository.home / ".local/log/ftpsync"
        files = [file for file in (logs / "rsync-ftpsync.error.0", logs / "ftpsync.log.0") if file.exists()]
        said = next(filter(None, (file.read_text(errors="replace").splitlines()[-3:] for file in files)), [])
        raise SyncError(f"ftpsync failed with status {done.returncode}: {'; '.join(said)[:600]}. See {logs}.")


def _config(site: Site, repository: Repository, most_deletions: int) -> str:
    settings = {
        "MIRRORNAME": site.name,
        "TRACEHOST": site.name,
        "TO": f"{repository.tree}/",
        "RSYNC_SOURCE": repository.upstream.source,
        "RSYNC_HOST": repository.upstream.host,
        "RSYNC": "transfer",
        "MAILTO": "nobody",
        "UIPRETRIES": "0",  # The timer tries again, and holds no slot meanwhile.
        "BASEDIR": str(repository.home),
        **{f"INFO_{name.upper()}": value for name, value in site.trace_fields.items()},
    }
    ours = [*rsync.connection(repository), *rsync.filters(repository), f"--temp-dir={repository.staging}"]
    ours += [f"--max-delete={most_deletions}"]
    lines = ["# Written by mirrorctl before each sync.", *(f"{k}={shlex.quote(v)}" for k, v in settings.items())]
    lines += [
        "# A function, because ftpsync splits its option variables at spaces.",
        f'transfer() {{ rsync "$@" {shlex.join(ours)}; }}',
        "# Failures go to the status, not to mail.",
        "mailf() { :; }",
        f"HOOK1=name_transport; name_transport() {{ RSYNC_TRANSPORT={TRANSPORTS[repository.upstream.transport]}; }}",
    ]
    return "\n".join([*lines, ""])
