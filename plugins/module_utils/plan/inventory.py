"""One host's view of the inventory: its part, its own variables, and those of the hosts that it works with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from ipaddress import ip_address
from typing import Any

from . import parse
from .fleet import FRONTENDS, SYNC, Fleet
from .inputs import Given, Inputs

ADDRESS = "mirror_storage_address"


class Inventory:
    def __init__(
        self,
        host: str,
        groups: Mapping[str, Sequence[str]],
        value_of: Callable[[str, str, Any], Any],
        variables: Callable[[str, Callable[[str, Any], Any]], Mapping[str, Given]],
    ) -> None:
        """`value_of` takes a host, a variable and its default. `variables` gathers a role's, with the site's."""
        self.host, self._value_of, self._variables = host, value_of, variables
        self.hosts = [*groups.get("all", ()), host, "localhost"]
        clients = [*groups.get(FRONTENDS, ()), *groups.get(SYNC, ())]
        backends = {client: value_of(client, "mirror_backend", None) for client in clients}
        self.fleet = Fleet(groups, {k: str(v).strip() for k, v in backends.items() if not parse.is_blank(v)})
        self.part = self.fleet.part(host)
        self.problems = self.fleet.problems(host)

    def inputs(self, role: str) -> Inputs:
        return Inputs(self._variables(role, self._own_value), [])

    def of(self, host: str, role: str = "mirror") -> Inputs:
        """Another host's variables. A problem with one names the host."""
        given = self._variables(role, lambda name, default: self._value_of(host, name, default))
        return Inputs({key: replace(each, name=f"{each.name} of {host}") for key, each in given.items()}, self.problems)

    def reached_as(self, host: str) -> str:
        """The name or address by which Ansible reaches a host."""
        return str(self._value_of(host, "ansible_host", None) or host).strip()

    def storage_address(self, host: str) -> str:
        """Only a private address is taken unasked, because NFS trusts whoever has it."""
        inputs = self.of(host)
        if inputs.is_set(ADDRESS):
            return inputs.optional(ADDRESS, parse.address) or ""
        try:
            address = ip_address(parse.address(self.reached_as(host)))
            if address.is_private:
                return str(address)
        except parse.Invalid:
            pass
        self.problems.append(f"{ADDRESS} of {host} is not set. Give that host's address on the storage LAN.")
        return ""

    def _own_value(self, name: str, default: Any) -> Any:
        return self._repositories if name == "mirror_repositories" else self._value_of(self.host, name, default)

    @cached_property
    def _repositories(self) -> Any:
        """They belong to a tree, on whichever of its hosts they are written."""
        hosts = filter(None, (self.part.syncer, self.host, self.part.owner))
        return next(filter(None, (self._value_of(host, "mirror_repositories", []) for host in hosts)), [])
