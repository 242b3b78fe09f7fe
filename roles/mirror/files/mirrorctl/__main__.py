"""Sync this mirror's repositories, and see how they stand and who fetches them."""

import argparse
import json
import os
import signal
import sys
from dataclasses import asdict
from pathlib import Path

from . import config, locks, requests, service, status, text, trigger
from .check import check
from .config import Site
from .errors import SyncError
from .prepare import prepare
from .survey import Changes
from .traffic import top


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="mirrorctl", description=__doc__)
    main.add_argument("--config", type=Path, default=config.CONFIG, help=argparse.SUPPRESS)
    commands = main.add_subparsers(dest="command", required=True, metavar="COMMAND")
    public = {
        "status": commands.add_parser("status", help="show the state, size and last good sync of each repository"),
        "sync": commands.add_parser("sync", help="sync now and wait; exit with 0 only on success"),
        "check": commands.add_parser("check", help="check the published indexes against the files"),
        "log": commands.add_parser("log", help="show what the syncs said"),
    }
    heaviest = commands.add_parser("top", help="show the heaviest files and clients, and the size of the hot set")
    heaviest.add_argument("--hours", type=int, default=6, help="how far to look back, up to 24 (default: 6)")
    heaviest.add_argument("-n", "--lines", type=int, default=10, help="how many to show (default: 10)")
    # These are for systemd, sshd and Ansible.
    internal = [commands.add_parser(name) for name in ("run", "settle", "push", "prepare")]
    for command in (*public.values(), *internal):
        command.add_argument("names", nargs="*", metavar="NAME", help="a repository; with none, all")
    public["status"].add_argument("--json", action="store_true", help="for scripts")
    public["sync"].add_argument("--full", action="store_true", help="compare every file, whatever the trace says")
    public["sync"].add_argument("--accept-deletions", action="store_true", help="let one large deletion through")
    public["log"].add_argument("-f", "--follow", action="store_true", help="keep showing new lines")
    public["log"].add_argument("-n", "--lines", type=int, default=100, help="how many to show (default: 100)")
    return main


def dispatch(site: Site, asked: argparse.Namespace) -> bool:
    repositories = site.select([name.rstrip("/") for name in asked.names])
    if site.synced_by and asked.command not in ("prepare", "check", "log"):
        raise SyncError(f"This tree is synced by {site.synced_by}. Run mirrorctl there.")
    match asked.command:
        case "status":
            statuses = [status.status_of(repository) for repository in repositories]
            data = {"format": 1, "repositories": [asdict(each) for each in statuses]}
            print(json.dumps(data, indent=2) if asked.json else status.table(statuses))
        case "sync":
            if os.geteuid():
                raise SyncError("Only root can start a sync. Use sudo.")
            if asked.accept_deletions and not asked.names:
                raise SyncError("Name the repository whose deletions you accept.")
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            request = requests.ACCEPT if asked.accept_deletions else requests.FULL if asked.full else requests.SYNC
            return trigger.sync(repositories, request)
        case "check":
            return False not in list(map(_check, repositories))  # Each must run.
        case "log":
            units = [f"--unit={repository.unit}" for repository in repositories] or ["--unit=mirror-sync@*"]
            os.execvp("journalctl", ["journalctl", *units, f"--lines={asked.lines}", *["--follow"] * asked.follow])
        case "run":
            return service.run(site, *repositories)
        case "settle":
            service.settle(site, *repositories)
        case "push":
            for repository in requests.pushed(repositories, os.environ.get("SSH_ORIGINAL_COMMAND", "")):
                requests.leave(repository, requests.SYNC)
                print(f"A sync of {repository.name} is queued.")
        case "prepare":
            for change in prepare(site):
                print(change)
    return True


def _check(repository: config.Repository) -> bool:
    if locks.is_held(repository.home / "lock"):
        print(f"{repository.name}: a sync is running, and may change the tree during the check.", file=sys.stderr)
    try:
        if missing := repository.missing_volumes():
            raise SyncError(f"{missing[0]} is not mounted")
        tops = check(repository, Changes(), [], {})
    except (SyncError, OSError) as error:
        print(f"{repository.name}: failed. {text.printable(str(error))}", file=sys.stderr)
        return False
    found = f"Top files checked, with all that they list: {len(tops):,}." if tops else "A plain tree has no indexes."
    print(f"{repository.name}: ok. {found}")
    return True


def main() -> int:
    asked = parser().parse_args()
    os.umask(0o022)
    try:
        if asked.command == "top":
            top.show(asked.hours, asked.lines)
            return 0
        if not asked.config.exists():
            raise SyncError("This host syncs no repositories.")
        return 0 if dispatch(config.load(asked.config), asked) else 1
    except (SyncError, OSError) as error:
        print(f"mirrorctl: {text.printable(str(error))}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
