"""`make docs`: write each role's README from its argument specs and its defaults."""

import re
from pathlib import Path
from typing import Any

import yaml

from lab.shell import PROJECT


def pages() -> dict[Path, str]:
    roles = sorted(specs.parents[1] for specs in PROJECT.glob("roles/*/meta/argument_specs.yml"))
    return {role / "README.md": _page(role) for role in roles}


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
