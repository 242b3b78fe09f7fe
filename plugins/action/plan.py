"""Join the planners to Ansible: variables in, one survey of the host, a plan or a refusal out."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from ansible.errors import AnsibleActionFail, AnsibleTemplateError
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.host.facts import Host, from_shell_facts
from ..module_utils.plan import parse, report
from ..module_utils.plan.inputs import Given, is_secret, misspellings, stated
from ..module_utils.plan.inventory import Inventory
from ..module_utils.plan.node import PLANNERS, Node

ROLES = Path(__file__).parents[2] / "roles"
ALIAS = re.compile(r"\{\{ (mirror_\w+) }}")
ARGUMENTS = {
    "role": {"type": "str", "choices": list(PLANNERS)},
    "packages": {"type": "list", "elements": "str", "default": []},
    "shell_facts": {"type": "str"},
    "secrets": {"type": "bool", "default": False},
}


@cache
def defaults(role: str) -> dict[str, Any]:
    """Read from the file, because a role that runs later, or not in this play, has not put them in scope."""
    return dict(yaml.safe_load((ROLES / role / "defaults/main.yml").read_text(encoding="utf-8")))


def role_variables(role: str, value_of: Callable[[str, Any], Any]) -> dict[str, Given]:
    """A role's variables, with the site's."""
    site = {name: Given(name, value_of(name, default), default) for name, default in defaults("mirror").items()}
    own = {}
    for name, default in defaults(role).items():
        alias, value = ALIAS.fullmatch(str(default)), value_of(name, default)
        if alias and (value == default or parse.is_blank(value)):
            own[name] = site[alias[1]]  # so that a problem names the variable that the operator wrote
        else:
            own[name] = Given(name, value, site[alias[1]].default if alias else default)
    return {**site, **own}


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = self.validate_argument_spec(ARGUMENTS)[1]
        self._variables = task_vars or {}
        self._others: dict[str, dict[str, Any]] = {}
        self._problems = misspellings(self._variables, defaults("mirror"))
        name = self._task.delegate_to or self._variables["inventory_hostname"]
        node = Node(Inventory(name, self._variables["groups"], self._value_of, role_variables), arguments["role"])
        if arguments["secrets"]:
            return {"changed": False, "secrets": [file for planner in node.planners for file in planner.secrets]}
        if arguments["shell_facts"]:
            host = from_shell_facts(arguments["shell_facts"].replace("\r\n", "\n"))
        else:
            questions = {**node.ask(), "packages": arguments["packages"]}
            answer = self._execute_module("mirrorsmith.node.survey", questions, task_vars=task_vars)
            if "host" not in answer:
                return dict(answer)
            host = Host(**answer["host"])
        outcome = node.plan(host)
        for warning in outcome.warnings:
            Display().warning(f"{name}: {warning}")
        if problems := [*dict.fromkeys(self._problems), *outcome.problems]:
            raise AnsibleActionFail(report.refusal(problems))
        plans = {"plan": outcome.plans[arguments["role"]]} if arguments["role"] else {"plans": outcome.plans}
        return {
            **plans,
            "changed": False,
            "missing_packages": host.missing_packages,
            "retired": outcome.retired,
            "owner": node.part.owner,
            "records": report.records(host, outcome),
            "report": "\n".join(report.plan_lines(node, host, outcome)),
        }

    def _value_of(self, host: str, name: str, default: Any) -> Any:
        """A default is left as it is written, so that an alias can be told from a value."""
        variables = self._variables if host == self._variables["inventory_hostname"] else self._variables_of(host)
        raw = variables.get(name, default)
        try:
            return (
                raw if raw == default else self._templar.copy_with_new_env(available_variables=variables).template(raw)
            )
        except AnsibleTemplateError as error:
            reason = "check its quotes and variables" if is_secret(name, raw) else error.message  # It may quote it.
            self._problems.append(f"{stated(name, raw)}, which can't be worked out: {reason}")
            return None

    def _variables_of(self, host: str) -> dict[str, Any]:
        if host not in self._others:
            self._others[host] = {**self._variables["hostvars"].raw_get(host), "hostvars": self._variables["hostvars"]}
        return self._others[host]
