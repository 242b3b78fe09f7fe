"""The whole schema: every role with its settings."""

from importlib import import_module
from pathlib import Path
from typing import Any

from .schema import web_servers
from .setting import Role, Setting


def _find() -> dict[str, Role]:
    files = sorted(Path(__file__).with_name("schema").glob("*.py"))
    modules = [import_module(f"{__package__}.schema.{file.stem}") for file in files]
    roles = [module.ROLE for module in modules if hasattr(module, "ROLE")]
    return {role.name: role for role in [*roles, *(each.role for each in web_servers.SETTINGS.values())]}


ROLES = _find()
SETTINGS: dict[str, Setting[Any]] = {each.name: each for role in ROLES.values() for each in role.settings}


def own_names(site_variable: Setting[Any]) -> list[Setting[Any]]:
    return [each for each in SETTINGS.values() if each.follows is site_variable]
