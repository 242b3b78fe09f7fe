"""Print a report as it is. The debug module would quote and fold it."""

from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

ARGUMENTS = {"text": {"type": "str", "required": True}, "title": {"type": "str"}}


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = self.validate_argument_spec(ARGUMENTS)[1]
        title = arguments["title"] or (task_vars or {})["inventory_hostname"]
        Display().display(f"\n{title}\n{arguments['text']}\n")
        return {"changed": False, "text": arguments["text"]}
