"""Find a role's planner."""

from importlib import import_module
from typing import Any

from ...site.site import Site
from .planner import Planner


def planner_of(role: str, site: Site) -> Planner[Any]:
    """Ansible compiles a collection's modules anew in each run, so only those that are needed are imported."""
    planner: Planner[Any] = import_module(f"..{role}", __package__).PLANNER(role, site)
    return planner
