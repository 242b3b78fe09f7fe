"""The sync role's plan: mirrorctl's configuration, the queue's units, and the push keys."""

import re
from typing import Any

from ..host import mounts
from ..host.facts import Host
from . import parse, quantities, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner
from .repositories import OWN_KEY, REQUESTS, SECRETS, STATE, TREES, Repository, places

USER = "mirror-sync"
SHARED_UID = 50873
TRACE_FIELDS = ("Maintainer", "Sponsor", "Country", "Location", "Throughput")
UNITS = ["mirror-queue.path", "mirror-queue.timer", "mirror-pages.path", "mirror-check.timer"]

_uid = parse.count(100, 2**31 - 1)


class Sync(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.name = inputs.optional("sync_host_name", serving.host_name)
        self.root = inputs.get("sync_root", parse.tree)
        self.parallel = inputs.get("sync_parallel", parse.count(1, 64))
        self.check_interval = inputs.get("sync_check_interval", quantities.duration_or_never)
        self.check_rate = inputs.get("sync_check_rate", quantities.rate)
        self.front_page = inputs.get("sync_front_page", parse.boolean)
        self.title = inputs.optional("sync_page_header", parse.text)
        self.footer = inputs.optional("sync_page_footer", parse.text)
        self.trace_fields = inputs.get("sync_trace_fields", _trace_fields)
        self.protocols = _protocols(inputs)
        key = "sync_repositories"
        is_concerned = self.part.stores or self.part.syncs
        self.repositories = [Repository(inputs, key, *place) for place in places(inputs, key) if is_concerned]
        self.synced = self.repositories if self.part.syncs else []
        self.uid = inputs.optional("sync_uid", _uid)
        if self.part.syncer and is_concerned:  # NFS goes by the number, so it is the owner's setting on both.
            owner = inventory.of(self.part.owner, "sync") if self.part.owner else inputs
            self.uid = owner.optional("sync_uid", _uid) or SHARED_UID
        if not self.part.serves and self.part.servers:
            self._speak_for(self.part.servers[0], inventory.of(self.part.servers[0]))
        self.secrets = [
            {
                "path": each.password_file,
                "content": f"{each.password}\n",
                "owner": USER,
                "mode": "0400",
            }
            for each in self.synced
            if each.password
        ]
        self.command = self._command()

    def _speak_for(self, server: str, theirs: Inputs) -> None:
        """The front page and the trace files name a host that clients can reach."""
        self.name = self.name or theirs.optional("mirror_name", serving.host_name) or server
        self.protocols = _protocols(theirs)

    def _command(self) -> list[str]:
        """What the sync playbook runs."""
        known = [repository.name for repository in self.repositories]
        names = self.inputs.get("sync_names", parse.each(lambda name: str(name).rstrip("/")))
        if not set(names) <= set(known):
            self.inputs.reject("sync_names", f"Use names of repositories. This host has: {', '.join(known) or 'none'}.")
        flags = ["--full"] if self.inputs.get("sync_full", parse.boolean) else []
        for key, flag in (("sync_accept_deletions", "--accept-deletions"), ("sync_accept_older", "--accept-older")):
            if self.inputs.get(key, parse.boolean):
                flags.append(flag)
                if not names:
                    self.inputs.reject(key, "Name the repository in sync_names.")
        return ["/usr/local/bin/mirrorctl", "sync", *flags, *names]

    def ask(self) -> dict[str, list[Any]]:
        upstreams = [upstream for each in self.synced for upstream in each.settings["upstreams"]]
        named = [upstream[key] for upstream in upstreams for key in ("ca_file", "ssh_key")]
        return {
            "directories": [f"{self.root}/{each.directory}" for each in self.repositories],
            "calendars": sorted({when for each in self.repositories for when in each.schedule.calendars}),
            "uids": [str(self.uid)] if self.uid else [],
            "files": sorted(set(named) - {"", OWN_KEY}),
        }

    def plan(self, host: Host) -> dict[str, Any]:
        for repository in self.repositories:
            self._check(repository, host)
            reason = (
                f"the {repository.preset} preset, but for what its entry sets" if repository.preset else "its entry"
            )
            self.derive(repository.name, f"{repository.layout}, {repository.schedule}", reason)
        if (other := host.uid_owners.get(str(self.uid), USER)) != USER:
            fix = "Set sync_uid on the back-end to a number that is free there and on the sync host."
            self.problems.append(f"{USER} needs the user id {self.uid}, and {other} has it. {fix}")
        tree = serving.tree(self.root, host)
        return {
            **tree,
            "needed": bool(self.repositories) or "mirror-sync@.service" in host.units,
            "user": USER,
            "uid": self.uid,
            "syncs": self.part.syncs,
            "config": self._config(host, tree["required_mounts"]),
            "units": UNITS if self.synced else [],
            "services": [f"mirror-sync@{each.name}.service" for each in self.synced],
            "push_keys": self._push_keys(),
            "has_secrets": bool(self.secrets),
            "command": self.command,
        }

    def _check(self, repository: Repository, host: Host) -> None:
        entry, tree = repository.entry, f"{self.root}/{repository.directory}"
        if bad := [when for when in repository.schedule.calendars if when in host.bad_calendars]:
            fix = 'Use an interval such as 4h, or a time such as "03:30"; `systemd-analyze calendar` tries one out.'
            entry.reject("schedule", f"systemd does not understand {bad[0]!r}. {fix}")
        for key in ("ca_file", "ssh_key"):
            if any(upstream[key] in host.missing_files for upstream in repository.settings["upstreams"]):
                entry.reject(key, "The node has no such file. Put it there first.")
        declared = [str(volume.get("path")).rstrip("/") for volume in self.inputs.get("mirror_volumes", parse.mappings)]
        if inner := [
            path for path in [*host.fstab, *host.mounts, *declared] if path != tree and mounts.within(path, tree)
        ]:
            entry.reject("name", f"The volume {inner[0]} is inside it. A repository must be on one filesystem.")

    def _config(self, host: Host, required: list[str]) -> dict[str, Any]:
        name = serving.public_name(self, self.name, host)
        order = sorted(self.protocols, key=("https", "http", "ftp", "rsync").index)
        return {
            "name": name,
            "host_name": host.fqdn if re.fullmatch(r"[\w.-]+", host.fqdn) else name,
            "title": self.title or name,
            "footer": self.footer or "",
            "urls": [serving.url(protocol, name, self.protocols[protocol]) for protocol in order],
            "root": self.root,
            "user": USER,
            "home": STATE,
            "requests": REQUESTS,
            "trees": TREES,
            "secrets": SECRETS,
            "check_interval": self.check_interval,
            "check_rate": self.check_rate,
            "parallel": self.parallel,
            "synced_by": "" if self.part.syncs else self.part.syncer or self.part.owner,
            "front_page": self.front_page and bool(self.repositories),
            "trace_fields": self.trace_fields,
            "repositories": [repository.config(self.root, required) for repository in self.repositories],
        }

    def _push_keys(self) -> list[dict[str, Any]]:
        """sshd takes the first line that fits, so a key that serves several repositories gets one."""
        names: dict[tuple[str, str], list[str]] = {}
        for repository in self.synced:
            for key in repository.push_keys:
                if any(other[0] == key[0] and other != key for other in names):
                    repository.entry.reject("push_keys", "That key is given twice. Give it the same from= each time.")
                names.setdefault(key, []).append(repository.name)
        return [{"key": key, "origins": origins, "names": each} for (key, origins), each in names.items()]


def _protocols(inputs: Inputs) -> dict[str, int]:
    protocols = inputs.get("mirror_protocols", serving.protocols)
    return {protocol: inputs.get(f"mirror_{protocol}_port", serving.port) for protocol in protocols}


def _trace_fields(raw: Any) -> dict[str, str]:
    given = {key.capitalize(): value for key, value in parse.mapping(raw).items()}
    if not given.keys() <= set(TRACE_FIELDS):
        raise parse.Invalid(f"Use only these keys: {', '.join(TRACE_FIELDS).lower()}.")
    if given.get("Country") is False:
        raise parse.Invalid("Put the country in quotes: YAML reads a bare NO as false.")
    return {key: parse.line(given[key]) for key in TRACE_FIELDS if not parse.is_blank(given.get(key))}
