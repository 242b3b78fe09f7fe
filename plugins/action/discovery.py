"""Turn what the discover role found, and its variables, into the files that it writes."""

from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from ..plugin_utils.discovery import preseed, starter
from ..plugin_utils.inputs.schema import discover
from ..plugin_utils.inputs.scope import Scope
from ..plugin_utils.node import report
from ..plugin_utils.site.inventory import Inventory
from ..plugin_utils.site.site import Site


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        arguments = self.validate_argument_spec({"hosts": {"type": "list", "elements": "str", "default": []}})[1]
        scope = Scope(self._templar, variables)
        inputs = Site(Inventory({}, scope.value_of), variables["inventory_hostname"], "discover").inputs
        paths = {"inventory": inputs.optional(discover.inventory), "preseed": inputs.optional(discover.preseed)}
        answers = preseed.read(inputs) if paths["preseed"] else None
        install = inputs.get(discover.install_python)
        if problems := scope.problems + inputs.problems:
            raise AnsibleActionFail(report.refusal(problems))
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
