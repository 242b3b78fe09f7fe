"""Change a link's MTU on trial. A timer puts the old one back unless a ping proves the new one."""

from pathlib import Path

from . import links
from .system import HostError, attempt, read, run

TRIAL = 300  # seconds, in which every host must take its turn


def live(link: str) -> int:
    return int(read(Path("/sys/class/net", link, "mtu")))


def begin(mtus: dict[str, int], *, dry_run: bool) -> list[str]:
    changed = [link for link, mtu in mtus.items() if live(link) != mtu]
    for link in [] if dry_run else changed:
        if not _is_on_trial(link):
            undo = ["ip", "link", "set", "dev", link, "mtu", str(live(link))]
            run("systemd-run", f"--unit={_undo(link)}", f"--on-active={TRIAL}", "--collect", *undo)
        run("ip", "link", "set", "dev", link, "mtu", str(mtus[link]))
    return [f"try an MTU of {mtus[link]} on {link}" for link in changed]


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


def _undo(link: str) -> str:
    return f"mirror-mtu-undo-{link}"


def _is_on_trial(link: str) -> bool:
    return attempt("systemctl", "is-active", f"{_undo(link)}.timer").returncode == 0
