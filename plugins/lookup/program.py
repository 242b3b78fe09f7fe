"""mirrorctl's files, for the module that installs them."""

DOCUMENTATION = """
name: program
short_description: Read every file of mirrorctl
description:
  - Internal to the collection.
author: The mirrorsmith.node authors (!UNKNOWN)
"""

EXAMPLES = """
- name: Install mirrorctl
  mirrorsmith.node.file_set:
    files: []
    program:
      path: /usr/local/lib/mirrorsmith/mirrorctl
      files: "{{ lookup('mirrorsmith.node.program') }}"
"""

RETURN = """
_raw: {description: One mapping of each file's relative path to its text., type: list, elements: dict}
"""

from pathlib import Path
from typing import Any

from ansible.plugins.lookup import LookupBase

PROGRAM = Path(__file__).parents[2] / "mirrorctl"


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: Any = None, **kwargs: Any) -> list[dict[str, str]]:
        files = sorted(path for path in PROGRAM.rglob("[!.]*") if path.is_file() and "__pycache__" not in path.parts)
        named = {path.relative_to(PROGRAM): path for path in files}
        # A checkout links to the presets from the program. The tarball may hold no link to a directory.
        named |= {path.relative_to(PROGRAM.parent): path for path in sorted(PROGRAM.parent.glob("presets/*.toml"))}
        return [{str(name): path.read_text(encoding="utf-8") for name, path in named.items()}]
