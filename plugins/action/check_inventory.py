"""Refuse an inventory with which a playbook would pass green and do the wrong thing, or nothing."""

from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from ..plugin_utils.inputs.schema import mirror
from ..plugin_utils.node import inventory_files, report


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        groups, sources = variables["groups"], list(map(Path, variables["ansible_inventory_sources"]))
        unset = {each.name for each in mirror.ROLE.settings}.difference(
            *map(variables["hostvars"].raw_get, groups["all"])
        )
        if problems := inventory_files.no_hosts(groups) or inventory_files.unread_settings(sources, groups, unset):
            raise AnsibleActionFail(report.refusal(problems))
        return {"changed": False}
