"""Print a report as it is. The debug module would quote and fold it."""

from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        text = self.validate_argument_spec({"text": {"type": "str", "required": True}})[1]["text"]
        Display().display(f"\n{(task_vars or {})['inventory_hostname']}\n{text}\n")
        return {"changed": False, "text": text}
