"""YAML, INI and -e, read by Ansible itself, give the same plan."""

import json
import sys

from lab.playbook import play

SHELL_FACTS = (
    "ID=debian\nVERSION_ID=13\nMemTotal: 16000000 kB\nMax open files 1024 524288 files\nCORES=4\nFQDN=a.test\n"
)
HERE = {"ANSIBLE_PYTHON_INTERPRETER": sys.executable}
CLEAN = {
    "mirror_downloads": 50000,
    "mirror_sendfile": False,
    "mirror_firewall": True,
    "mirror_data_raid": 5,
    "mirror_data_filesystem": "xfs",
    "mirror_data_disks": ["/dev/sdb", "/dev/sdc", "/dev/sdd"],
    "mirror_cache_disks": ["/dev/disk/by-id/nvme-A"],
    "mirror_root": "/srv/pub",
    "shaping_cap": "1000 Mbit",
    "firewall_daily_quota": "500G",
}
TYPED = {
    "mirror_downloads": "50,000",
    "mirror_sendfile": "no",
    "mirror_firewall": "yes",
    "mirror_data_raid": "raid-5",
    "mirror_data_filesystem": "XFS",
    "mirror_data_disks": "sdb, sdc /dev/sdd",
    "mirror_cache_disks": "nvme-A",
    "mirror_root": "/srv/pub/",
    "mirror_name": "",
    "shaping_cap": "1 Gbit",
    "firewall_daily_quota": "500GB",
}


def planned(folder, name, text, *arguments):
    tasks = [
        {"mirrorsmith.node.plan": {"shell_facts": SHELL_FACTS}, "register": "planned"},
        {"ansible.builtin.copy": {"content": "{{ planned.plans | to_json }}", "dest": str(folder / "plans.json")}},
    ]
    (folder / "play.yml").write_text(json.dumps([{"hosts": "node", "gather_facts": False, "tasks": tasks}]))
    (folder / name).write_bytes(text.encode())
    run = play(str(folder / "play.yml"), [folder / name], {}, "--connection=local", *arguments, env=HERE)
    assert run.ok, run.output
    return json.loads((folder / "plans.json").read_text())


def test_every_form_gives_the_clean_plan(tmp_path):
    expected = planned(tmp_path, "clean.json", json.dumps({"mirror_nodes": {"hosts": {"node": CLEAN}}}))
    lines = "".join(f"      {name}: {value}\r\n" for name, value in TYPED.items())
    assert planned(tmp_path, "typed.yml", f"mirror_nodes:\r\n  hosts:\r\n    node:\r\n{lines}") == expected
    lines = "".join(f"{name} = {value}\r\n" for name, value in TYPED.items())
    assert planned(tmp_path, "group.ini", f"[mirror_nodes]\r\nnode\r\n[mirror_nodes:vars]\r\n{lines}") == expected
    words = " ".join(f'{name}="{value}"' for name, value in TYPED.items())
    assert planned(tmp_path, "host.ini", f"[mirror_nodes]\nnode {words}\n") == expected
    assert planned(tmp_path, "bare.ini", "[mirror_nodes]\nnode\n", "-e", words) == expected
