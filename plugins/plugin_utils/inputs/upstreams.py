"""Upstream addresses and SSH keys."""

import re
from dataclasses import dataclass
from typing import Any

from . import parse

USER = r"(?:(?P<user>\w[\w.-]*)@)?"
HOST = r"(?P<host>[A-Za-z0-9][\w.-]*|\[[0-9A-Fa-f:.]+])"
PATH = r"[\w.+~@=,/][\w.+~@=,/-]*"
FORMS = (
    rf"(?P<scheme>(?i:rsyncs?|ssh))://{USER}{HOST}(?::(?P<port>\d{{1,5}}))?(?P<path>/|/{PATH})",
    rf"{USER}{HOST}(?P<scheme>::?)(?!//)(?P<path>{PATH})",
)
TRANSPORTS = {
    "rsync": ("rsync", 873),
    "::": ("rsync", 873),
    "rsyncs": ("tls", 874),
    "ssh": ("ssh", 22),
    ":": ("ssh", 22),
}
BETWEEN = r"\s*\n\s*|,\s+|,(?=['\"]|\w+://|[\w.@-]+::)|\s+(?=\w+://)"
KEY = r"(?:ssh|ecdsa|sk)-[\w@.-]+ AAAA[\w+/]+=*"


@dataclass(frozen=True)
class Address:
    transport: str
    source: str  # as rsync takes it
    host: str
    port: int


def addresses(raw: Any) -> list[Address]:
    """One, a list, or one string with commas between them. A comma may also be part of a path."""
    items = [item for item in (raw if isinstance(raw, (list, tuple)) else [raw]) if not parse.is_blank(item)]
    texts = (re.sub(r"^\[(['\"].*)]$", r"\1", parse.text(item)) for item in items)
    words = [word.strip("'\"") for text in texts for word in re.split(BETWEEN, text)]
    if not (found := list(dict.fromkeys(map(address, filter(None, words))))):
        raise parse.Invalid("Name the mirror to sync from, such as rsync://HOST/MODULE.")
    return found


def address(raw: Any) -> Address:
    typed = parse.text(raw)
    if re.search(r"://[^/@]*:.*@|^[\w.-]+:(?![:/]).*@", typed):
        raise parse.Invalid("Take the password out of the URL, and give it as `password`.")
    found = next(filter(None, (re.fullmatch(form, typed, re.ASCII) for form in FORMS)), None)
    if not found:
        raise parse.Invalid(
            "Use rsync://HOST/MODULE, rsyncs://HOST/MODULE for TLS, or ssh://USER@HOST/PATH. "
            "An HTTP or FTP address can't be synced from; the upstream's mirror page gives its rsync one."
        )
    transport, port = TRANSPORTS[found["scheme"].lower()]
    port = int(found.groupdict().get("port") or port)
    login = f"{found['user']}@{found['host']}" if found["user"] else found["host"]
    path = re.sub("/+", "/", f"{found['path']}/")  # With the last slash, rsync takes the directory's content.
    if not 0 < port < 65536:
        raise parse.Invalid("Use a port from 1 to 65535.")
    if transport == "ssh":
        if found["scheme"] == ":" and re.match(r"\d+/", path):
            raise parse.Invalid("To give a port, write the whole URL, such as rsync://HOST:PORT/MODULE.")
        return Address(transport, f"{login}:{path}", found["host"], port)
    if path == "/":
        raise parse.Invalid(f"Add the module's name. `rsync {typed}` lists them.")
    return Address(
        transport,
        f"rsync://{login}{'' if port == 873 and transport == 'rsync' else f':{port}'}/{path.lstrip('/')}",
        found["host"],
        port,
    )


def public_key(raw: Any) -> str:
    """The type and the key, from a line of a .pub, known_hosts or authorized_keys file."""
    if not (found := re.search(rf"(?:^|\s)({KEY})(?:\s|$)", parse.text(raw), re.ASCII)):
        raise parse.Invalid("Give a public key as its .pub file has it, such as ssh-ed25519 AAAA...")
    return found[1]


def push_key(raw: Any) -> tuple[str, str]:
    """The key, and the addresses that it may come from. Its other options give way to ours."""
    key = public_key(raw)
    origins = re.search(r'(?:^|,)from="([^"]*)"', parse.text(raw).partition(key)[0], re.I)
    fix = "In from=, use addresses, networks and host names with commas between them."
    return key, parse.matching(r"[\w.:/*?!,-]+", fix)(origins[1]) if origins else ""
