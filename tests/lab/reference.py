"""`make docs`: write each role's README from its argument specs and its defaults."""

import re
from pathlib import Path
from typing import Any

import yaml

from lab.shell import PROJECT


def pages() -> dict[Path, str]:
    roles = sorted(PROJECT.glob("roles/*/"))
    return {role / "README.md": (_page if (role / "defaults").exists() else _internal_page)(role) for role in roles}


def _internal_page(role: Path) -> str:
    """Galaxy refuses a role without one."""
    about = yaml.safe_load((role / "meta/main.yml").read_text())["galaxy_info"]["description"]
    head = f"<!-- Written by `make docs` from meta/main.yml. -->\n\n# mirrorsmith.node.{role.name}"
    return (
        f"{head}\n\n{about}\n\nOther roles import it. It has no variables of its own, and may change in any release.\n"
    )


def _page(role: Path) -> str:
    (spec,) = yaml.safe_load((role / "meta/argument_specs.yml").read_text())["argument_specs"].values()
    defaults = yaml.safe_load((role / "defaults/main.yml").read_text())
    rows = [_row(name, default, spec["options"][name]["description"]) for name, default in defaults.items()]
    parts = [
        "<!-- Written by `make docs` from meta/argument_specs.yml. -->",
        f"# mirrorsmith.node.{role.name}",
        f"{spec['short_description']}.",
        *spec["description"],
        f"```yaml\n{spec['examples']}```",
        "\n".join(["| Variable | Default | Meaning |", "|---|---|---|", *rows]),
    ]
    return re.sub(r"\bC\((.*?)\)", r"`\1`", "\n\n".join(parts)) + "\n"


def _row(name: str, default: Any, description: str) -> str:
    if alias := re.fullmatch(r"\{\{ (\w+) }}", str(default)):
        return f"| `{name}` | `{alias[1]}` | See the [site variables](../mirror/README.md). |"
    shown = yaml.safe_dump([default], default_flow_style=True, width=1000).strip()[1:-1]
    return f"| `{name}` | {'' if default is None else f'`{shown}`'} | {description} |"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text)
