"""What the schema is made of. Each role's defaults, argument spec and page are written from it, by `make docs`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Kind(Generic[T_co]):
    name: str  # as the manual says it
    parse: Callable[[Any], T_co]
    # Ansible checks this before we read the value. It is raw wherever Ansible would refuse a form that we take.
    ansible_type: str = "raw"
    keys: tuple[Setting[Any], ...] = ()  # of each entry, in a list of mappings


class Reach(Enum):
    """How far a role's own name for a site variable counts, where a whole node is built."""

    SITE = "It then holds for the whole site."
    SITE_IF_UNSET = "It holds for this role, and for the whole site unless that has a value."
    ROLE = "It then holds for this role alone."


@dataclass(frozen=True, eq=False)
class Setting(Generic[T_co]):
    """A variable, or a key of an entry."""

    name: str
    kind: Kind[T_co]
    default: Any
    meaning: str
    role: str = ""
    follows: Setting[Any] | None = None  # the site variable for which this is a role's own name
    reach: Reach = Reach.SITE
    must_agree: bool = False  # A host can have only one, so its names may not be given different values.
    may_vary: bool = False  # A second use of the role with another value undoes nothing.


@dataclass
class Role:
    name: str
    summary: str
    about: str
    example: str
    settings: list[Setting[Any]] = field(default_factory=list)

    @property
    def tunables(self) -> list[Setting[Any]]:
        """Those that are not names for a site variable."""
        return [each for each in self.settings if each.follows is None]

    def setting(
        self, name: str, kind: Kind[T], default: Any, meaning: str, *, must_agree: bool = False, may_vary: bool = False
    ) -> Setting[T]:
        return self._add(Setting(name, kind, default, meaning, self.name, must_agree=must_agree, may_vary=may_vary))

    def own_name(self, name: str, follows: Setting[T], reach: Reach = Reach.SITE) -> Setting[T]:
        """The role's own name for a site variable."""
        kind, default, meaning = follows.kind, follows.default, follows.meaning
        return self._add(Setting(name, kind, default, meaning, self.name, follows, reach, may_vary=follows.may_vary))

    def _add(self, setting: Setting[T]) -> Setting[T]:
        self.settings.append(setting)
        return setting
