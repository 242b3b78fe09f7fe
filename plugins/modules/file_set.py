#!/usr/bin/python
"""Write files that belong together, in one call."""

from __future__ import annotations

DOCUMENTATION = """
module: file_set
short_description: Write a set of configuration files, validated together
description:
  - A server's files are only valid as a set, and a call for each would make a run slow.
  - systemd is told of any change under C(/etc/systemd) in the same call, so an interrupted run can't lose it.
  - Internal to the collection.
author: The mirrorsmith.node authors (!UNKNOWN)
options:
  files:
    description: The paths, in order. Missing parent directories are made.
    type: list
    elements: dict
    required: true
    suboptions:
      path: {description: An absolute path., type: path, required: true}
      content:
        description: The text of a file. With none, existing text is left as it is.
        type: str
      directory: {description: Whether it is a directory., type: bool, default: false}
      present: {description: Whether the file should exist. A directory is never removed., type: bool, default: true}
      mode:
        description: Its permissions. With none, a new one is readable by all.
        type: str
      owner: {description: Its owner., type: str}
      group: {description: Its group., type: str}
  program:
    description: A Python package to install whole, before the files. It replaces the old one in one rename.
    type: dict
    suboptions:
      path: {description: Where it goes., type: path, required: true}
      files: {description: Each file's relative path with its text., type: dict, required: true}
  record:
    description: A file in which to list the digest of each text, as sha256sum does, so that an edit can be seen.
    type: path
  validate:
    description:
      - A shell script that must succeed before any file is replaced or removed.
      - It runs in a directory that holds the new files, by their base names.
    type: str
"""

EXAMPLES = """
- name: Write a timer and its service
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/example.service
        content: "{{ lookup('ansible.builtin.template', 'example.service.j2') }}"
      - path: /etc/systemd/system/example.timer
        content: "{{ lookup('ansible.builtin.template', 'example.timer.j2') }}"
"""

RETURN = """
paths: {description: The paths that changed., returned: success, type: list, elements: str}
"""

import hashlib
import os
import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.host import systemd
from ..module_utils.host.program import install
from ..module_utils.host.system import HostError, attempt, run

FILE: dict[str, dict[str, Any]] = {
    "path": {"type": "path", "required": True},
    "content": {"type": "str"},
    "directory": {"type": "bool", "default": False},
    "present": {"type": "bool", "default": True},
    "mode": {"type": "str"},
    "owner": {"type": "str"},
    "group": {"type": "str"},
}
PROGRAM = {"path": {"type": "path", "required": True}, "files": {"type": "dict", "required": True}}


def current_text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def settle(module: AnsibleModule, file: dict[str, Any]) -> dict[str, str] | None:
    """Make one path as it should be. Return its diff, if it was not."""
    path = Path(file["path"])
    has_text = file["content"] is not None or not file["present"]
    before = current_text(path) if has_text else ""
    after = (file["content"] or "") if file["present"] else ""
    differs = before != after or path.exists() != file["present"]
    if differs and not module.check_mode:
        if not file["present"]:
            path.unlink()
        elif file["directory"]:
            path.mkdir(parents=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            staged = Path(module.tmpdir, path.name)
            staged.write_text(after, encoding="utf-8")
            os.umask(~int(file["mode"] or "644", 8) & 0o777)  # A new secret must not be readable for a moment.
            module.atomic_move(str(staged), str(path))
            os.umask(0o022)
    if file["present"] and path.exists():
        attributes = module.load_file_common_arguments({key: file[key] for key in ("path", "mode", "owner", "group")})
        differs = module.set_fs_attributes_if_different(attributes, differs)
    headers = {"before_header": str(path), "after_header": str(path)}
    return {"before": before, "after": after, **headers} if differs else None


def record(path: str, files: list[dict[str, Any]]) -> dict[str, Any]:
    lines = (f"{hashlib.sha256(file['content'].encode()).hexdigest()}  {file['path']}\n" for file in files)
    return {**dict.fromkeys(FILE), "path": path, "content": "".join(lines), "present": True}


def validate(script: str, files: list[dict[str, Any]]) -> None:
    with tempfile.TemporaryDirectory(dir="/run") as staging:
        os.chmod(staging, 0o755)  # It may be run as the server's own user.
        for file in files:
            Path(staging, Path(file["path"]).name).write_text(file["content"], encoding="utf-8")
        done = attempt("env", f"--chdir={staging}", "sh", "-c", script)
    if done.returncode:
        said = f"{done.stdout}{done.stderr}".strip().replace(f"{staging}/", "")
        raise HostError(f"The new configuration is refused, so the server and its files are as they were.\n{said}")


def main() -> None:
    spec = {
        "files": {"type": "list", "elements": "dict", "required": True, "options": FILE},
        "program": {"type": "dict", "options": PROGRAM},
        "record": {"type": "path"},
        "validate": {},
    }
    module = AnsibleModule(spec, supports_check_mode=True)
    os.umask(0o022)
    files, program = module.params["files"], module.params["program"]
    texts = [file for file in files if file["content"] is not None and file["present"]]
    gone = [file for file in files if not file["present"]]
    others = [file for file in files if file not in texts + gone]
    if module.params["record"]:
        texts.append(record(module.params["record"], texts))
    try:
        is_installed = program and install(Path(program["path"]), program["files"], dry_run=module.check_mode)
        diffs = [settle(module, file) for file in others]  # A validator may need the directories.
        is_new = any(current_text(Path(file["path"])) != file["content"] for file in texts)
        if is_new and module.params["validate"] and not module.check_mode:
            validate(module.params["validate"], texts)
        diffs += [settle(module, file) for file in texts + gone]
        paths = [diff["after_header"] for diff in diffs if diff] + ([program["path"]] if is_installed else [])
        if not module.check_mode and systemd.is_running() and any(path.startswith("/etc/systemd/") for path in paths):
            run("systemctl", "daemon-reload")
    except (HostError, OSError) as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=bool(paths), paths=paths, diff=[diff for diff in diffs if diff])


if __name__ == "__main__":
    main()
