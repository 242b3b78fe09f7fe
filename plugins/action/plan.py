"""Join the planners to Ansible: variables in, one survey of the host, a plan or a refusal out."""

from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.host.facts import Host, from_shell_facts
from ..plugin_utils.inputs.schema import mirror
from ..plugin_utils.inputs.scope import Scope
from ..plugin_utils.node import names, report
from ..plugin_utils.node.plan import PLANNED_ROLES, Node, Outcome
from ..plugin_utils.node.uses import Uses
from ..plugin_utils.site.inventory import Inventory
from ..plugin_utils.site.site import Site

WHOLE_NODE = "__mirror_whole_node"  # Our playbooks set it. Without it, a role is in someone else's.
ARGUMENTS = {
    "role": {"type": "str", "choices": PLANNED_ROLES},
    "packages": {"type": "list", "elements": "str", "default": []},
    "shell_facts": {"type": "str"},
    "secrets": {"type": "bool", "default": False},
}


class ActionModule(ActionBase):
    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments, variables = self.validate_argument_spec(ARGUMENTS)[1], task_vars or {}
        role, name = arguments["role"], self._task.delegate_to or variables["inventory_hostname"]
        scope = Scope(self._templar, variables)
        alone = role if role and not variables.get(WHOLE_NODE) else ""
        site = Site(Inventory(variables["groups"], scope.value_of), name, alone)
        node = Node(site, role)
        if arguments["secrets"]:
            return {"changed": False, "secrets": [file for planner in node.planners for file in planner.secrets]}
        uses = Uses(Path(constants.DEFAULT_LOCAL_TMP), name, node.planners[0]) if alone else None
        misspelt = [] if role else self._judge_names(site, variables)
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
        if problems := [*misspelt, *scope.problems, *outcome.problems, *(uses.problems() if uses else [])]:
            raise AnsibleActionFail(report.refusal(problems))
        if not role:
            return _whole_node(node, host, outcome)
        (plan,) = outcome.plans.values()
        if uses:
            uses.add(plan)
        return {"changed": False, "plan": plan, "missing_packages": host.missing_packages}

    def _judge_names(self, site: Site, variables: dict[str, Any]) -> list[str]:
        problems, warnings = names.judge(variables, site.inputs.get(mirror.other_variables))
        for warning in warnings:
            Display().warning(warning)  # With no host's name in it, Ansible shows it once.
        return problems


def _whole_node(node: Node, host: Host, outcome: Outcome) -> dict[str, Any]:
    return {
        "changed": False,
        "plans": outcome.plans,
        "retired": outcome.retired,
        "owner": node.site.fleet_role.owner,
        "records": report.records(host, outcome),
        "report": "\n".join(report.plan_lines(node, host)),
        "summary": report.summary_lines(node),
    }
