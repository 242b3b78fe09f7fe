"""The variables of one task, and those of other hosts, with their templates worked out."""

from typing import Any

from ansible.errors import AnsibleTemplateError

from .reading import is_secret, stated
from .roles import SETTINGS


class Scope:
    def __init__(self, templar: Any, task_vars: dict[str, Any]) -> None:
        self._templar, self._task_vars = templar, task_vars
        self._hosts = {task_vars["inventory_hostname"]: task_vars}
        self._values: dict[tuple[str, str], Any] = {}
        self.problems: list[str] = []

    def value_of(self, host: str, name: str) -> Any:
        """One that is not set has its default. A role's own name for a site variable then has None."""
        if (host, name) not in self._values:
            self._values[host, name] = self._look_up(self._variables_of(host), name)
        return self._values[host, name]

    def _look_up(self, variables: dict[str, Any], name: str) -> Any:
        raw, setting = variables.get(name), SETTINGS.get(name)
        if setting and setting.follows and raw == f"{{{{ {setting.follows.name} }}}}":  # as the role's defaults have it
            return None
        if setting and not setting.follows and name not in variables:
            return setting.default
        try:
            return None if raw is None else self._templar.copy_with_new_env(available_variables=variables).template(raw)
        except AnsibleTemplateError as error:
            reason = "check its quotes and variables" if is_secret(name, raw) else error.message  # It may quote it.
            self.problems.append(f"{stated(name, raw)}, which can't be worked out: {reason}")
            return None

    def _variables_of(self, host: str) -> dict[str, Any]:
        if host not in self._hosts:
            hostvars = self._task_vars["hostvars"]
            self._hosts[host] = {**hostvars.raw_get(host), "hostvars": hostvars}
        return self._hosts[host]
