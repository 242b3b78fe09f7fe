"""One host's variables, with each site variable and the roles' own names for it resolved to one value."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ..inputs import parse
from ..inputs.reading import Given, Inputs
from ..inputs.roles import own_names
from ..inputs.setting import Reach, Setting

T = TypeVar("T")


class Variables(Inputs):
    """Each is read when it is asked for, so a role is stopped by nothing that it does not use."""

    def __init__(
        self, value_of: Callable[[str], Any], runs: Callable[[str], bool], alone: str, host: str, problems: list[str]
    ) -> None:
        """`runs` tells whether the host has a role. `alone` is the one in someone else's playbook, if that is so."""
        super().__init__(problems)
        self._value_of, self._runs, self._alone, self._host = value_of, runs, alone, host
        self._given: dict[Setting[Any], Given] = {}
        self.read: dict[Setting[Any], object] = {}  # each that was asked for, with its parsed value

    def given(self, setting: Setting[Any]) -> Given:
        if setting not in self._given:
            if setting.follows is None:
                self._given[setting] = self._resolve(setting)
            elif self.is_written(setting):
                self._given[setting] = self.written(setting)
            else:
                self._given[setting] = self.given(setting.follows)
        return self._given[setting]

    def optional(self, setting: Setting[T]) -> T | None:
        value = self.read[setting] = super().optional(setting)
        return value

    def written(self, setting: Setting[Any]) -> Given:
        """What stands under this very name."""
        return Given(setting.name, self._value_of(setting.name), setting.default, self._host)

    def is_written(self, setting: Setting[Any]) -> bool:
        """A site variable at its default can't be told from one that is not set, as the roles' defaults set it."""
        value = self.written(setting).value
        return not parse.is_blank(value) and (setting.follows is not None or value != setting.default)

    def _resolve(self, setting: Setting[Any]) -> Given:
        names = [each for each in own_names(setting) if self.is_written(each) and self._runs(each.role)]
        if self._alone:
            if own := [each for each in names if each.role == self._alone]:
                return self.written(own[0])
            if setting.must_agree:  # In their playbook, another role may well have another tree.
                return self.written(setting)
        order = [each for each in names if each.reach is Reach.SITE]
        if self.is_written(setting):
            order.append(setting)
        order += [each for each in names if each.reach is Reach.SITE_IF_UNSET]
        first, *others = map(self.written, order or [setting])
        for other in others if setting.must_agree else ():
            if _meaning(setting, first) != _meaning(setting, other):
                fix = f"A host has only one, so set {setting.name} and leave the other names out."
                self.problems.append(f"{_short(first)}, but {_short(other)}. {fix}")
        return first


def _meaning(setting: Setting[Any], given: Given) -> object:
    with suppress(parse.Invalid):
        return setting.kind.parse(given.value)
    return given.value


def _short(given: Given) -> str:
    """A list of entries goes by their names, where they have them."""
    with suppress(TypeError, KeyError):
        return str(replace(given, value=[entry["name"] for entry in given.value]))
    return str(given)
