"""A role's variables, converted once. Problems are collected, so that one run reports them all."""

from __future__ import annotations

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from . import parse

T = TypeVar("T")
# By its name, or by its form: USER:PASSWORD@HOST with or without a scheme, a URL's query, or a key.
SECRET = re.compile(r"(?i:passw|secret|token)|^tls_key |:(?!//)\S.*@|://.*\?|PRIVATE KEY")


def is_secret(name: str, value: Any) -> bool:
    return bool(SECRET.search(f"{name} {value!r}"))


def stated(name: str, value: Any) -> str:
    """How a message names a variable with its value."""
    return f"{name} is {'a value that may be secret' if is_secret(name, value) else repr(value)}"


@dataclass(frozen=True)
class Given:
    name: str  # the variable that the operator wrote, which for an alias is the site variable
    value: Any
    default: Any


class Inputs:
    def __init__(self, variables: Mapping[str, Given], problems: list[str]) -> None:
        self._variables, self.problems = variables, problems

    def get(self, key: str, parser: Callable[[Any], T]) -> T:
        """The value, or the default in place of one that is blank or bad."""
        value = self.optional(key, parser)
        return parser(self._variables[key].default) if value is None else value

    def optional(self, key: str, parser: Callable[[Any], T]) -> T | None:
        value = self._variables[key].value
        if parse.is_blank(value):
            return None
        try:
            return parser(value)
        except parse.Invalid as fix:
            has_comment = isinstance(value, str) and re.search(r"\s[#;]", value)
            self.reject(key, f"{fix} In INI, a comment needs a line of its own." if has_comment else str(fix))
            return None

    def reject(self, key: str, fix: str) -> None:
        given = self._variables[key]
        self.problems.append(f"{stated(given.name, given.value)}. {fix}")

    def name(self, key: str) -> str:
        return self._variables[key].name

    def is_set(self, key: str) -> bool:
        given = self._variables[key]
        return not parse.is_blank(given.value) and given.value != given.default

    def entries(self, key: str, defaults: dict[str, Any], most: int) -> list[tuple[Inputs, dict[str, Any]]]:
        """Each item of a list of mappings, to be read as variables are, and as it was written."""
        items = self.get(key, parse.mappings)
        if len(items) > most:
            self.problems.append(f"{self.name(key)} has {len(items):,} entries. Use at most {most}.")
            return []
        return [(self.entry(f"{self.name(key)}[{index}]", item, defaults), item) for index, item in enumerate(items)]

    def entry(self, name: str, values: dict[str, Any], defaults: dict[str, Any]) -> Inputs:
        """The keys of one item in a list, to be read as variables are."""
        for key in sorted(values.keys() - defaults.keys()):
            shown = re.split("[:=]", key)[0]  # With no space after its colon, YAML takes the value into the key.
            self.problems.append(f"{name} has the unknown key {shown!r}. Use only: {', '.join(defaults)}.")
        given = {key: Given(f"{name}.{key}", values.get(key), default) for key, default in defaults.items()}
        return Inputs(given, self.problems)

    def renamed(self, keys: dict[str, str]) -> Inputs:
        return Inputs({new: self._variables[old] for new, old in keys.items()}, self.problems)


def misspellings(names: Iterable[str], ours: Collection[str]) -> list[str]:
    """Near misses of the site variables. Any other unknown name may be someone else's, and is left alone."""
    return [
        f"{name} is not a setting of this collection. Did you mean {meant}?"
        for name in sorted(names)
        if name not in ours and (meant := _meant(name, ours))
    ]


def _meant(name: str, ours: Collection[str]) -> str:
    """In any case and with hyphens, it may have a slip in its first word or in the rest."""
    first, _gap, rest = name.lower().replace("-", "_").partition("_")
    if first != "mirror":
        is_close = f"mirror_{rest}" in ours and difflib.get_close_matches(first, ["mirror"], cutoff=0.8)
        return f"mirror_{rest}" if is_close else ""
    close = difflib.get_close_matches(rest, [each.removeprefix("mirror_") for each in ours], n=1, cutoff=0.85)
    return f"mirror_{close[0]}" if close else ""
