"""The entries of mirror_repositories."""

import re
from dataclasses import asdict
from typing import Any

from . import parse, quantities, schedules, upstreams
from .inputs import Inputs
from .presets import Preset, presets

MOST = 500
STATE = "/var/lib/mirror/sync"
REQUESTS = "/var/lib/mirror/requests"
TREES = "/var/lib/mirror/trees"
SECRETS = "/etc/mirror/secrets"
OWN_KEY = f"{STATE}/.id_ed25519"
DEFAULTS: dict[str, Any] = {
    **dict.fromkeys(("name", "upstream", "preset", "path", "description")),
    "layout": "plain",
    "method": "rsync",
    "schedule": "6h",
    "jitter": None,
    "include": [],
    "exclude": [],
    "partial": False,
    "trace": "none",
    "max_age": None,
    "bandwidth": "0",
    "grace": None,
    "max_deletions": "20%",
    "keep_free": None,
    "timeout": "10m",
    "time_limit": "24h",
    **dict.fromkeys(("password", "ca_file", "ssh_key", "host_key")),
    "push_keys": [],
}
ONLY_FOR = {"password": ("rsync", "tls"), "ca_file": ("tls",), "ssh_key": ("ssh",), "host_key": ("ssh",)}
RESERVED = ("index.html", "mirrorz.json", "lost+found", "global")  # The last would be a section of rsyncd.conf.

_name = parse.matching(r"[A-Za-z0-9][\w.-]{0,63}", "Use up to 64 letters, digits and ._- such as debian-security.")
_layout = parse.choice("apt", "rpm", "pacman", "plain", deb="apt", yum="rpm", dnf="rpm")


def places(inputs: Inputs, key: str) -> list[tuple[str, str, dict[str, Any]]]:
    """Each usable entry's name and directory under the root, with all that it says."""
    found: list[tuple[str, str, dict[str, Any]]] = []
    for entry, values in inputs.entries(key, DEFAULTS, MOST):
        if not entry.is_set("name"):
            entry.reject("name", "Give each repository a name, such as debian.")
        if name := entry.optional("name", _name):
            directory = entry.optional("path", _relative) or name
            clashes = [
                other for other, place, _keys in found if other.lower() == name.lower() or _overlap(place, directory)
            ]
            if clashes:
                fix = f"That overlaps the repository {clashes[0]}. Give each a name and a directory of its own."
                entry.reject("path" if entry.is_set("path") and name != clashes[0] else "name", fix)
            elif name.lower() in RESERVED or directory in RESERVED:
                entry.reject("name" if name.lower() in RESERVED else "path", "That name is reserved. Use another.")
            else:
                found.append((name, directory, values))
    return found


class Repository:
    def __init__(self, inputs: Inputs, key: str, name: str, directory: str, values: dict[str, Any]) -> None:
        self.name, self.directory = name, directory
        label, known = f"{inputs.name(key)}[{name}]", {k: v for k, v in values.items() if k in DEFAULTS}
        self.preset = _preset(inputs.entry(label, known, DEFAULTS), name)
        self.rules = presets().get(self.preset, Preset())
        self.entry = entry = inputs.entry(label, known, {**DEFAULTS, **self.rules.entry})
        self.description = entry.optional("description", parse.line) or self.rules.entry.get("description", "")
        self.layout = entry.get("layout", _layout)
        self.method = entry.get("method", parse.choice("rsync", "ftpsync"))
        self.schedule = entry.get("schedule", schedules.schedule)
        jitter = entry.optional("jitter", quantities.duration(0))
        self.jitter = min((self.schedule.interval or 3000) // 10, 600) if jitter is None else jitter
        self.addresses = entry.optional("upstream", upstreams.addresses) or []
        self.password = entry.optional("password", _password)
        self.push_keys = entry.get("push_keys", parse.lines(upstreams.push_key))
        self.settings = {**self._selection(), **self._limits(), "upstreams": self._upstreams()}
        if not entry.is_set("upstream"):
            entry.reject("upstream", "Name the mirror to sync from, such as rsync://HOST/MODULE.")
        if self.method == "ftpsync" and self.layout != "apt":
            entry.reject("method", "ftpsync is for Debian archives. Set layout: apt, or leave the method out.")

    def _selection(self) -> dict[str, Any]:
        include, exclude = (self.entry.get(key, _patterns) for key in ("include", "exclude"))
        if include and not self.entry.is_set("exclude"):
            self.entry.reject(
                "include", 'It makes exceptions to `exclude`, so set that too. "*" excludes all the rest.'
            )
        trace, max_age = self.entry.get("trace", _trace), self.entry.optional("max_age", quantities.duration_or_never)
        # With neither indexes nor a trace, nothing says that the upstream ought to change.
        usual_age = self.rules.entry.get("max_age", "30d" if trace or self.layout != "plain" else "never")
        return {
            "include": include,
            "exclude": exclude,
            "partial": self.entry.get("partial", parse.boolean),
            "trace": trace,
            "max_age": quantities.duration_or_never(usual_age) if max_age is None else max_age,
        }

    def _limits(self) -> dict[str, Any]:
        entry = self.entry
        grace, keep_free = entry.optional("grace", quantities.duration(0)), entry.optional("keep_free", quantities.size)
        most, in_percent = entry.get("max_deletions", _deletions)
        return {
            "bandwidth": entry.get("bandwidth", quantities.rate),
            "grace": (0 if self.layout == "plain" else 86400) if grace is None else grace,
            "most_deletions": most,
            "deletions_in_percent": in_percent,
            "keep_free": -1 if keep_free is None else keep_free,
            "idle_limit": entry.get("timeout", quantities.duration(2)),
            "time_limit": entry.get("time_limit", quantities.duration(2)),
        }

    def _upstreams(self) -> list[dict[str, Any]]:
        """Each of the entry's settings goes to the upstreams that can use it."""
        entry = self.entry
        for key, transports in ONLY_FOR.items():
            if (
                self.addresses
                and entry.is_set(key)
                and all(each.transport not in transports for each in self.addresses)
            ):
                forms = " or ".join({"tls": "rsyncs://"}.get(each, f"{each}://") for each in transports)
                entry.reject(key, f"It is only for an upstream that starts with {forms}. Leave it out.")
        with_user = [each for each in self.addresses if re.match(r"rsync://[^/]*@", each.source)]
        if self.password and self.addresses and not with_user:
            entry.reject("upstream", "With a password, name the user too: rsync://USER@HOST/MODULE.")
        ca_file, ssh_key = (entry.optional(key, parse.file) for key in ("ca_file", "ssh_key"))
        host_keys = entry.optional("host_key", parse.lines(upstreams.public_key)) or []
        return [
            {
                **asdict(each),
                "password_file": self.password_file if self.password and each in with_user else "",
                "ca_file": (ca_file or "") if each.transport == "tls" else "",
                "ssh_key": (ssh_key or OWN_KEY) if each.transport == "ssh" else "",
                "host_keys": host_keys,
            }
            for each in self.addresses
        ]

    @property
    def password_file(self) -> str:
        return f"{SECRETS}/{self.name}.password"

    def config(self, root: str, mounts: list[str]) -> dict[str, Any]:
        """As mirrorctl reads it."""
        return {
            **{key: getattr(self, key) for key in ("name", "description", "directory", "layout", "method", "jitter")},
            "preset": self.rules.rules,
            **self.settings,
            "tree": f"{root}/{self.directory}",
            "mounts": mounts,
            "home": f"{STATE}/{self.name}",
            "requests": f"{REQUESTS}/{self.name}",
            "interval": self.schedule.interval,
            "calendars": list(self.schedule.calendars),
        }


def _preset(entry: Inputs, name: str) -> str:
    """A well-known name brings its preset, unless the entry gives another layout."""
    if chosen := entry.optional("preset", parse.choice(*presets(), "none", false="none", archlinux="arch")):
        return "" if chosen == "none" else chosen
    layout = entry.optional("layout", _layout)
    fitting = (key for key, preset in presets().items() if layout in (None, preset.entry["layout"]))
    return next((key for key in fitting if name.lower() in presets()[key].names), "")


def _overlap(one: str, other: str) -> bool:
    return f"{one}/".startswith(f"{other}/") or f"{other}/".startswith(f"{one}/")


def _relative(raw: Any) -> str:
    fix = "Use a relative path of letters, digits and ._+- such as pub/debian."
    return parse.matching(r"\w[\w.+-]*(/\w[\w.+-]*)*", fix)(parse.text(raw).rstrip("/"))


def _trace(raw: Any) -> str:
    return "" if str(raw).strip().lower() in ("none", "false", "no") else _relative(parse.text(raw).lstrip("/"))


def _password(raw: Any) -> str:
    if not isinstance(raw, str):
        raise parse.Invalid("Put it in quotes, so that YAML does not read it as a number or a truth value.")
    if not raw.rstrip("\r\n").isprintable():
        raise parse.Invalid("Give one line of text.")
    return raw.rstrip("\r\n")


def _patterns(raw: Any) -> list[str]:
    """An item of a real list is one pattern, spaces and all."""
    if isinstance(raw, str) and "\n" not in raw.strip():
        raw = [word.strip("'\"") for word in re.split(r"[,\s]+", re.sub(r"^\[(['\"].*)]$", r"\1", raw.strip()))]
    return parse.lines(_pattern)(raw)


def _pattern(raw: Any) -> str:
    pattern = parse.line(raw)
    classes = re.findall(r"\[[!^]?((?:\w-\w|[\w.+ ])+)]", pattern, re.ASCII)
    backwards = any(first > last for members in classes for first, last in re.findall(r"(\w)-(\w)", members))
    if re.search(r"\\|^[+-] |^--(ex|in)clude|^!?$|^/+$", pattern) or backwards or pattern.count("[") != len(classes):
        raise parse.Invalid("Use bare rsync patterns such as *.iso or /debug/, with no backslash, and sets like [0-9].")
    return pattern


def _deletions(raw: Any) -> tuple[int, bool]:
    typed = str(raw).strip()
    try:
        return (parse.count(0, 100)(typed[:-1]), True) if typed.endswith("%") else (parse.count(0, 10**9)(typed), False)
    except parse.Invalid:
        raise parse.Invalid("Use a share of the files such as 20%, or a count such as 40000.") from None
