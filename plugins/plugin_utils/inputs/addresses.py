"""Host names, addresses, networks, ports and URLs as people type them."""

import re
from dataclasses import dataclass
from ipaddress import ip_address, ip_interface, ip_network
from typing import Any

from . import parse
from .ranges import Ranges

USUAL_PORTS = {"http": 80, "https": 443, "rsync": 873, "ftp": 21}

host_name = parse.matching(
    r"[A-Za-z0-9][\w-]*(\.[\w-]+)*\.?", "Use a bare host name in ASCII, such as mirror.example.org."
)


@dataclass(frozen=True)
class Backend:
    """An application behind the web server."""

    host: str
    port: int
    path: str


def bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def url(protocol: str, name: str, number: int) -> str:
    return f"{protocol}://{name}{'' if number == USUAL_PORTS[protocol] else f':{number}'}"


def protocols(raw: Any) -> list[str]:
    chosen = parse.each(parse.choice(*USUAL_PORTS, rsyncd="rsync"))(raw)
    return [protocol for protocol in USUAL_PORTS if protocol in chosen] or ["http"]


def address(raw: Any) -> str:
    """One host's IP address. The length of its network, as `ip address` prints it, may follow."""
    try:
        parsed = ip_address(re.sub(r"/\d{1,3}$", "", parse.text(raw)).strip("[]"))
        if not (parsed.is_unspecified or parsed.is_multicast or parsed.is_loopback or "%" in str(parsed)):
            return str(parsed)
    except ValueError:
        pass
    raise parse.Invalid("Use one host's IP address on the LAN, such as 10.0.0.2.")


def is_address(text: str) -> bool:
    """Of a value that has been parsed: an address or a network, and no name."""
    return bool(re.fullmatch(r"[\d./]+|.*:.*", text))


def listening_address(raw: Any) -> str:
    typed = parse.text(raw).strip("[]").lower()
    typed = {"localhost": "127.0.0.1", "*": "::"}.get(typed, typed)
    return typed if typed in ("127.0.0.1", "::1", "0.0.0.0", "::") else address(typed)


def address_or_name(raw: Any) -> str:
    typed = parse.text(raw)
    return address(typed) if is_address(typed) else host_name(typed).rstrip(".").lower()


def nfs_client(raw: Any) -> str:
    """10.0.0.0/24 is a network. 10.0.0.2/24 is one host, as `ip address` prints it."""
    typed = parse.text(raw)
    try:
        if typed.startswith("*."):
            return f"*.{host_name(typed[2:]).rstrip('.').lower()}"
        if "/" in typed and "%" not in typed:
            given = ip_interface(typed)
            if given.ip == given.network.network_address and 0 < given.network.prefixlen < given.max_prefixlen:
                return str(given.network)
        return address_or_name(typed)
    except ValueError:
        raise parse.Invalid("Use addresses, networks or host names, such as 10.0.0.2 or 10.0.0.0/24.") from None


def network(raw: Any) -> str:
    try:
        if "%" not in raw:
            return str(ip_network(raw, strict=False))
    except ValueError:
        pass
    raise parse.Invalid(f"{raw!r} is not an address or a network. Use such as 192.0.2.7 or 2001:db8::/32.")


def ipv6_prefix(raw: Any) -> int:
    return parse.count(16, 128)(str(raw).strip().removeprefix("/"))


def port(raw: Any) -> int:
    """It is no count: 21,990 would be two ports."""
    typed = str(raw).strip()
    if not re.fullmatch(r"\d{1,5}", typed, re.ASCII) or not 1 <= int(typed) <= 65535:
        raise parse.Invalid("Use one port, from 1 to 65535.")
    return int(typed)


def port_range(raw: Any) -> range:
    ends = [int(number) for number in re.findall(r"\d{1,9}", str(raw), re.ASCII)]
    if len(ends) != 2 or not 1024 <= ends[0] <= ends[1] <= 65535:
        raise parse.Invalid("Use the first and the last port, from 1024 to 65535, such as 61000-61999.")
    return range(ends[0], ends[1] + 1)


def ports(raw: Any) -> dict[str, Ranges]:
    """By "tcp" and "udp"."""
    found: dict[str, Ranges] = {"tcp": [], "udp": []}
    for word in parse.each(str.lower)(raw):
        typed = re.fullmatch(r"(\d{1,5})(?:[-:](\d{1,5}))?(?:/(tcp|udp))?", word, re.ASCII)
        if not typed or not 1 <= int(typed[1]) <= int(typed[2] or typed[1]) <= 65535:
            raise parse.Invalid("Use ports such as 9100, 8000-8099 or 123/udp.")
        found[typed[3] or "tcp"].append([int(typed[1]), int(typed[2] or typed[1])])
    return found


def url_path(raw: Any) -> str:
    """It goes into the web servers' files, so its characters are few."""
    fix = "Use the path of a URL, of letters, digits and ._~- such as /files/notice.png."
    parts = [part for part in parse.matching(r"[\w./~-]{1,200}", fix)(raw).split("/") if part]
    if not parts or any(part.startswith(".") for part in parts):
        raise parse.Invalid(fix)
    return "/" + "/".join(parts)


def origin(raw: Any) -> str:
    typed = parse.text(raw)
    fix = "Use a URL such as http://mirror.example.org, with no user, query or escape in it."
    check = parse.matching(r"(?i:https?)://([\w.-]+|\[[0-9a-fA-F:]+])(:\d{1,5})?(/[\w.~+-]*)*", fix)
    scheme, rest = check(typed if "://" in typed else f"http://{typed}").split("://")
    return f"{scheme.lower()}://{rest.rstrip('/')}"


def backend(raw: Any) -> Backend:
    found = re.fullmatch(r"(?i:http://)?([\w.-]+|\[[\da-fA-F:]+])(?::(\d+))?(/[\w./~-]*)?", parse.text(raw), re.ASCII)
    if not found:
        raise parse.Invalid("Use the application's plain HTTP URL, such as http://127.0.0.1:8000.")
    host, path = found[1].lower().strip("[]"), (found[3] or "").strip("/")
    return Backend("127.0.0.1" if host == "localhost" else host, port(found[2] or 80), f"/{path}/" if path else "")


def site_name(raw: Any) -> str:
    """People paste a URL, or write a wildcard. Each means the site, with its subdomains."""
    return host_name(re.sub(r"^(https?://)?(\*?\.)?|(:\d+)?/?$", "", raw.lower())).rstrip(".")
