"""Change a link's MTU on trial. A timer puts the old one back unless a ping proves the new one."""

import shlex
from pathlib import Path

from . import links
from .system import HostError, attempt, read, run

TRIAL = 300  # seconds, in which every host must take its turn


def live(link: str) -> int:
    return int(read(Path("/sys/class/net", link, "mtu")))


def begin(mtus: dict[str, int], below: dict[str, list[str]], *, dry_run: bool) -> list[str]:
    """The links below one are only ever raised, as other VLANs may need what they have."""
    steps = []
    for link, mtu in mtus.items():
        changed = [lower for lower in below[link] if live(lower) < mtu]
        if changed or live(link) != mtu:
            changed.append(link)
        steps += [f"try an MTU of {mtu} on {each}" for each in changed]
        if dry_run or not changed:
            continue
        if not _is_on_trial(link):
            undo = "; ".join(shlex.join(_setting(each, live(each))) for each in reversed(changed))
            run("systemd-run", f"--unit={_undo(link)}", f"--on-active={TRIAL}", "--collect", "sh", "-c", undo)
        for each in changed:
            run(*_setting(each, mtu))
    return steps


def prove(mtus: dict[str, int], peers: dict[str, str]) -> None:
    """A peer that is down proves nothing either way, but one must answer."""
    failures = []
    for link, mtu in mtus.items():
        if live(link) != mtu:
            failures.append(f"The MTU of {link} went back to {live(link)} before it was proved. Run again.")
        elif _is_on_trial(link):
            asked = [peer for peer, through in peers.items() if through == link]
            lost = [peer for peer in asked if not links.answers(peer, mtu)]
            if blamed := lost if lost == asked else [peer for peer in lost if links.answers(peer)]:
                run("systemctl", "start", f"{_undo(link)}.service")
                failures.append(
                    f"mirror_storage_mtu is {mtu}, but a ping of that size on {link} does not come back from "
                    f"{', '.join(blamed)}, so the old MTU is back. Allow such frames on the switch, and run the "
                    "playbook on both ends together."
                )
            attempt("systemctl", "stop", f"{_undo(link)}.timer")
    if failures:
        raise HostError("\n".join(failures))


def _setting(link: str, mtu: int) -> list[str]:
    return ["ip", "link", "set", "dev", link, "mtu", str(mtu)]


def _undo(link: str) -> str:
    return f"mirror-mtu-undo-{link}"


def _is_on_trial(link: str) -> bool:
    return attempt("systemctl", "is-active", f"{_undo(link)}.timer").returncode == 0
