"""Find the layouts and the methods. Each is a module, and is called by that module's name."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module
from typing import Any


def find(package: str, path: Iterable[str], mark: str) -> dict[str, Any]:
    """What each module of a package has under the name `mark`."""
    modules = {each.name: import_module(f"{package}.{each.name}") for each in pkgutil.iter_modules(path)}
    return {name: getattr(module, mark) for name, module in modules.items() if hasattr(module, mark)}
