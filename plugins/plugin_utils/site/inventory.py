"""All hosts' groups and variables, as they were written."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..inputs import parse
from ..inputs.schema import mirror
from .fleet import FRONTENDS, SYNC, Fleet


class Inventory:
    def __init__(self, groups: Mapping[str, Sequence[str]], value_of: Callable[[str, str], Any]) -> None:
        """`value_of` takes a host and a variable, as Scope's does."""
        self.hosts, self.value_of = list(groups.get("all", ())), value_of
        clients = [*groups.get(FRONTENDS, ()), *groups.get(SYNC, ())]
        backends = {client: value_of(client, mirror.backend.name) for client in clients}
        self.fleet = Fleet(groups, {k: str(v).strip() for k, v in backends.items() if not parse.is_blank(v)})

    def reached_as(self, host: str) -> str:
        """The name or address by which Ansible reaches a host."""
        return str(self.value_of(host, "ansible_host") or host).strip()
