"""Run rsync against a repository's upstream."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .config import WORK, Repository
from .errors import SyncError, Unsettled
from .text import duration

# Permissions are kept, but the node must be able to manage each file, and nothing may be set-id or open to all.
MODES = "--chmod=Du+rwx,Fu+r,ug-s,o-wt"
MEANINGS = {
    5: "The upstream refused the request",
    10: "The upstream can't be reached",
    11: "A file could not be written",
    12: "The connection to the upstream broke",
    23: "Some of the upstream's files can't be read",
    35: "The upstream can't be reached",
    255: "SSH to the upstream failed",
}


def connection(repository: Repository) -> list[str]:
    upstream = repository.upstream
    options = ["--no-motd", f"--timeout={repository.idle_limit}", f"--bwlimit={repository.bandwidth}"]
    if upstream.transport == "ssh":
        return [*options, f"--rsh={_ssh(repository)}"]
    options += [f"--password-file={upstream.password_file}"] if upstream.password_file else []
    if upstream.transport == "tls":
        return [*options, "--rsh=rsync-ssl --HELPER"]
    return [*options, f"--contimeout={min(repository.idle_limit, 60)}"]


def environment(repository: Repository) -> dict[str, str]:
    # With no password file, the empty password keeps rsync from asking for one.
    fixed = {"LC_ALL": "C", "TZ": "UTC", "RSYNC_PASSWORD": "", "RSYNC_SSL_TYPE": "openssl"}
    trusted = {"RSYNC_SSL_CA_CERT": repository.upstream.ca_file} if repository.upstream.ca_file else {}
    return {**os.environ, **fixed, **trusted}


def filters(repository: Repository) -> list[str]:
    rules = [f"H {WORK}", f"P /{WORK}", "H /lost+found", "P /lost+found"]
    rules += [f"+ {pattern}" for pattern in repository.include] + [f"- {pattern}" for pattern in repository.exclude]
    return [f"--filter={rule}" for rule in rules]


def module_and_rest(repository: Repository) -> tuple[str, str]:
    """A daemon's module, and the directory in it. An address for SSH has no module, and stays whole."""
    source = repository.upstream.source
    rest = "" if repository.upstream.transport == "ssh" else source.split("/", 4)[4]
    return source.removesuffix(rest), rest


def lines(repository: Repository, options: list[str], into: Path, source: str = "") -> Iterator[str]:
    """Yield what rsync prints, as it comes. A failure is raised at the end."""
    source = source or repository.upstream.source
    command = ["rsync", *connection(repository), MODES, *options, "--", source, f"{into}/"]
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command,
            env=environment(repository),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            errors="surrogateescape",
        ) as process:
            try:
                yield from process.stdout or ()
            except BaseException:
                process.terminate()
                raise
        if process.returncode:
            errors.seek(0)
            raise _failure(repository, process.returncode, errors.read(1 << 20).splitlines())


def _failure(repository: Repository, status: int, said: list[str]) -> SyncError:
    causes = [line for line in said if line.strip() and not line.startswith(("rsync error:", "rsync warning:"))]
    gone = all("No such file or directory" in line or "vanished" in line for line in causes)
    if status == 24 or (status == 23 and causes and gone and "change_dir" not in causes[0]):
        return Unsettled(f"Files vanished from the upstream during the sync: {' '.join(causes[:1])[:300]}")
    if status == 30:
        return SyncError(f"The upstream sent nothing for {duration(repository.idle_limit)}.")
    meaning = MEANINGS.get(status, "The transfer failed")
    return SyncError(f"{meaning} (rsync exit {status}): {'; '.join((causes or said)[:3])[:600]}")


def _ssh(repository: Repository) -> str:
    upstream = repository.upstream
    settings = ["BatchMode=yes", "IdentitiesOnly=yes", f"ConnectTimeout={min(repository.idle_limit, 60)}"]
    if upstream.host_key:
        known = repository.home / "pinned_host"
        known.write_text(f"upstream {upstream.host_key}\n")
        settings += ["HostKeyAlias=upstream", "StrictHostKeyChecking=yes", f"UserKnownHostsFile={known}"]
    else:
        settings += ["StrictHostKeyChecking=accept-new", f"UserKnownHostsFile={repository.home}/known_hosts"]
    return f"ssh -p {upstream.port} -i {upstream.ssh_key} {' '.join(f'-o {setting}' for setting in settings)}"
