"""Whether rsync's include and exclude patterns leave a file out. An index may name such a file."""

import re

WILDCARD = re.compile(r"\*\*+|\*|\?|\[[!^]?[^]]+]|.", re.S)


class Filter:
    def __init__(self, include: list[str], exclude: list[str]) -> None:
        self._rules = [(_regex(pattern), False) for pattern in include]
        self._rules += [(_regex(pattern), True) for pattern in exclude]

    def excludes(self, file: str) -> bool:
        """As rsync does, ask of each directory on the way down, and let the first rule that matches decide."""
        names = [*(file[: slash.end()] for slash in re.finditer("/", file)), file]
        return any(next((out for rule, out in self._rules if rule.search(f"/{name}")), False) for name in names)


def _regex(pattern: str) -> re.Pattern[str]:
    """For a path that starts with a slash, and ends with one if it is a directory."""
    if pattern.endswith("/***"):
        body, end = pattern.removesuffix("/***"), "/.*"
    else:
        body, end = pattern.removesuffix("/"), "(?<!/)/" if pattern.endswith("/") else "(?<!/)/?"
    is_anchored = body.startswith("/") or not body
    start = "^" if is_anchored else "" if body.startswith("**") else "/"
    return re.compile(start + "".join(map(_piece, WILDCARD.findall(body))) + end + r"\Z", re.S)


def _piece(token: str) -> str:
    if token.startswith("**"):
        return ".*"
    if token.startswith("[") and len(token) > 1:
        return "(?!/)" + re.sub(r"^\[!", "[^", token)
    return {"*": "[^/]*", "?": "[^/]"}.get(token, re.escape(token))
