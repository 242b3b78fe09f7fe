"""Refuse an inventory with which a playbook would pass green and do the wrong thing, or nothing."""

from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from ..module_utils.plan import layout, report
from .plan import defaults


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        groups, sources = variables["groups"], list(map(Path, variables["ansible_inventory_sources"]))
        unset = set(defaults("mirror")).difference(*map(variables["hostvars"].raw_get, groups["all"]))
        if problems := layout.no_hosts(groups) or layout.unread_settings(sources, groups, unset):
            raise AnsibleActionFail(report.refusal(problems))
        return {"changed": False}
