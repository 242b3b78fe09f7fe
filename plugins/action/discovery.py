"""Turn what the discover role found, and its variables, into the files that it writes."""

import os
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from ..module_utils.plan import parse, preseed, report, starter
from ..module_utils.plan.inputs import Inputs
from .plan import role_variables


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        arguments = self.validate_argument_spec({"hosts": {"type": "list", "elements": "str", "default": []}})[1]
        inputs = Inputs(
            role_variables("discover", lambda key, usual: self._templar.template(variables.get(key, usual))), []
        )
        paths = {key: inputs.optional(f"discover_{key}", _path) for key in ("inventory", "preseed")}
        answers = preseed.read(inputs) if paths["preseed"] else None
        install = inputs.get("discover_install_python", parse.boolean)
        if inputs.problems:
            raise AnsibleActionFail(report.refusal(inputs.problems))
        hosts = {name: self._found(variables["hostvars"][name]) for name in arguments["hosts"]}
        return {
            "changed": False,
            "paths": paths,
            "install_python": install,
            "preseed": answers,
            "inventory": starter.inventory(hosts),
            "report": "\n".join(
                line for name, found in hosts.items() for line in ("", name, *starter.describe(found["hardware"]))
            ),
        }

    def _found(self, variables: Any) -> dict[str, Any]:
        login = {key: variables.get(key) for key in starter.LOGIN}
        return {**login, "hardware": variables["__discover_found"]["hardware"]}


def _path(raw: Any) -> str:
    path = os.path.abspath(os.path.expanduser(parse.line(raw)))
    if os.path.isdir(path) or not os.access(os.path.dirname(path), os.W_OK):
        raise parse.Invalid("Name a file in a directory that you can write to.")
    return path
