"""Mistakes in an inventory's groups and files, with which a run would pass and do nothing, or ignore its settings."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from ..site.fleet import GROUPS, NODES

FOLDER = re.compile(r"group[-_ ]?vars?", re.I)
READ = ("", ".yml", ".yaml", ".json")
MISTAKEN = (".txt", ".ini", ".cfg", ".conf")  # Any other ending marks a backup or a sample.


def no_hosts(groups: Mapping[str, Sequence[str]]) -> list[str]:
    if any(groups.get(group) for group in GROUPS):
        return []
    if not groups.get("all"):
        return ["The inventory has no host. Name its file with -i, and mend any warning above that it can't be parsed."]
    hints = [f" Did you mean {ours} for {name}?" for name in groups if name not in GROUPS and (ours := _nearest(name))]
    fix = f"Put {groups['all'][0]} in {NODES}, or in another of: {', '.join(GROUPS[1:])}."
    return [f"No host is in a mirror's group. {fix}{''.join(hints)}"]


def unread_settings(sources: list[Path], groups: Collection[str], unset: Collection[str]) -> list[str]:
    """A file of group_vars is judged only if none of its settings reached any host: `unset` has those that did not."""
    homes = [source if source.is_dir() else source.parent for source in sources if source.exists()]
    read = {(home / "group_vars").resolve() for home in homes}
    places = dict.fromkeys(place.resolve() for home in homes for place in (home, home.parent))
    problems = []
    for folder, file in dict.fromkeys(_files([*places, Path.cwd()])):
        text = file.read_text(encoding="utf-8-sig", errors="replace")
        names = re.findall(r"^(mirror_\w+) *[:=]", text, re.M)
        if names and set(names) <= set(unset) and (fix := _fix(folder, file, groups, is_read=folder in read)):
            problems.append(f"{file} sets {names[0]}, but Ansible does not read that file. {fix}")
    return problems


def _files(places: list[Path]) -> Iterator[tuple[Path, Path]]:
    folders = (each.resolve() for place in places for each in place.glob("[Gg]roup*") if FOLDER.fullmatch(each.name))
    for folder in folders:
        files = (file for file in sorted(folder.glob("**/[!.]*")) if file.suffix in READ + MISTAKEN and file.is_file())
        yield from ((folder, file) for file in files)


def _fix(folder: Path, file: Path, groups: Collection[str], *, is_read: bool) -> str:
    """Nothing for the file of a group that this inventory does not have."""
    name = file.relative_to(folder).parts[0].partition(".")[0]
    meant = name if name in groups else name.lower() if name.lower() in groups else _nearest(name)
    if meant not in groups or (name in GROUPS and name != meant):
        return ""
    if not is_read:
        return "It must be in a directory called group_vars beside the inventory. Move it there, or link to it."
    return f"Name it {folder / meant}.yml." if name != meant or file.suffix in MISTAKEN else ""


def _nearest(name: str) -> str:
    return next(iter(difflib.get_close_matches(name.lower(), GROUPS, n=1, cutoff=0.8)), "")
