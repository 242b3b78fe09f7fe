"""Write a benchmark's report on the controller."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils.benchmark import report

ARGUMENTS = {
    "plan": {"type": "dict", "required": True},
    "figures": {"type": "list", "elements": "dict", "required": True},
}


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = self.validate_argument_spec(ARGUMENTS)[1]
        plan, now = arguments["plan"], datetime.now(UTC)
        about = {"Finished": f"{now:%Y-%m-%d %H:%M:%S} UTC", **plan["about"]}
        label = plan["label"] or f"{now:%Y-%m-%d %H:%M}"
        run = {"format": report.FORMAT, "label": label, "about": about, "figures": arguments["figures"]}
        words = re.findall(r"\w+", f"{about['Node']} {now:%Y%m%dT%H%M%S} {plan['label'][:40]}")
        data, page = (Path(plan["reports"], "-".join(words) + suffix) for suffix in (".json", ".html"))
        data.parent.mkdir(parents=True, exist_ok=True)
        data.write_text(json.dumps(run, indent=1) + "\n", encoding="utf-8")
        page.write_text(report.page([*(report.load(Path(path)) for path in plan["compare"]), run]), encoding="utf-8")
        return {"changed": True, "summary": "\n".join([*report.lines(run), "", str(page), str(data)])}
