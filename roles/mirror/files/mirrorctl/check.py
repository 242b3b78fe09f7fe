"""Prove that every index in a tree matches its top file, and names only files that are there."""

import tarfile
from xml.etree.ElementTree import ParseError

from .config import Repository
from .errors import SyncError, Unsettled
from .inspector import Inspector
from .layouts import LAYOUTS
from .survey import Changes
from .tree import ancestors
from .view import View


def check(repository: Repository, changes: Changes, touched: list[str], known: dict[str, str]) -> dict[str, str]:
    """Return each top file's scope. One in `known` is passed over if none of the `touched` paths bears on it."""
    if repository.layout == "plain" or (known and not touched):
        return known
    layout, view = LAYOUTS[repository.layout], View(repository, changes)
    tree = Inspector(repository, view)
    tops = [top for top in sorted(filter(layout.entry.search, view.paths())) if tree.size(top) is not None]
    if not tops:
        raise SyncError(f"There is no {layout.called} file, so this is not a repository of layout {repository.layout}.")
    paths, above = set(touched), {directory for path in touched for directory in ancestors(path)}
    scopes = {}
    for top in tops:
        if top in known and known[top] not in above and paths.isdisjoint([known[top], *ancestors(known[top])]):
            scopes[top] = known[top]
            continue
        view.take_scope()
        try:
            layout.check(tree, top)
        except (ValueError, KeyError, ParseError, tarfile.TarError) as error:
            raise Unsettled(f"{top}, or an index that it lists, can't be understood ({error!r})") from error
        scopes[top] = view.take_scope()
    return scopes
