"""Variables whose names start as ours do, and that we don't know."""

import difflib
from collections.abc import Iterable
from fnmatch import fnmatchcase

from ..inputs.roles import ROLES, SETTINGS


def judge(names: Iterable[str], theirs: list[str]) -> tuple[list[str], list[str]]:
    """A problem for each near miss, and one warning for the rest. `theirs` has patterns of names to leave alone."""
    unknown = sorted(
        name for name in names if name not in SETTINGS and not any(fnmatchcase(name, each) for each in theirs)
    )
    meant = {name: _meant(name) for name in unknown}
    problems = [
        f"{name} is not a setting of this collection. Did you mean {ours}? "
        "If it is another role's, list it in mirror_other_variables."
        for name, ours in meant.items()
        if ours
    ]
    if others := [name for name in unknown if not meant[name] and _role_of(name)]:
        said = f"This collection has no such settings, and ignores them: {', '.join(others)}."
        return problems, [f"{said} If they are other roles', list them in mirror_other_variables."]
    return problems, []


def _role_of(name: str) -> str:
    return next((role for role in ROLES if name.startswith(f"{role}_")), "")


def _meant(typed: str) -> str:
    """In any case and with hyphens, it may have a slip after its role's name, or in the word mirror.

    A slip in another first word may be no slip: sftp_port is not meant for ftp_port.
    """
    name = typed.lower().replace("-", "_")
    if role := _role_of(name):
        ours = [each.name.removeprefix(f"{role}_") for each in ROLES[role].settings]
        close = difflib.get_close_matches(name.removeprefix(f"{role}_"), ours, n=1, cutoff=0.85)
        return f"{role}_{close[0]}" if close else ""
    first, _gap, rest = name.partition("_")
    is_close = f"mirror_{rest}" in SETTINGS and difflib.get_close_matches(first, ["mirror"], cutoff=0.8)
    return f"mirror_{rest}" if is_close else ""
