"""An inventory that would pass green and do nothing, or ignore its settings, is refused with a hint."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.plugin_utils.node import inventory_files
from lab.playbook import play

GROUPS = ["all", "ungrouped", "mirror_nodes"]
SETTING = "mirror_downloads: 5k\n"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Writes files, and gives the problems of an inventory in inventories/."""
    (tmp_path / "site/inventories").mkdir(parents=True)
    (tmp_path / "site/inventories/hosts").write_text("[mirror_nodes]\nnode\n")
    monkeypatch.chdir(tmp_path / "site")

    def problems(name, text=SETTING, unset=("mirror_downloads",)):
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
        return inventory_files.unread_settings([tmp_path / "site/inventories/hosts"], GROUPS, unset)

    return problems


@pytest.mark.parametrize(
    ("name", "fix"),
    [
        ("group_vars/all.yml", "beside the inventory"),
        ("inventories/group-vars/all.yml", "called group_vars"),
        ("inventories/group_vars/all.yml.txt", "group_vars/all.yml."),
        ("inventories/group_vars/All.yml", "group_vars/all.yml."),
        ("inventories/group_vars/mirror_node.yml", "group_vars/mirror_nodes.yml."),
        ("inventories/group_vars/mirror-nodes/main.yml", "group_vars/mirror_nodes.yml."),
    ],
)
def test_settings_that_are_not_read(site, name, fix):
    (problem,) = site(name)
    assert f"{name} sets mirror_downloads" in problem
    assert fix in problem


@pytest.mark.parametrize("name", ["all.yml.bak", "all.yml~", "staging.yml", "mirror_edges.yml", ".all.yml.swp"])
def test_backups_and_other_inventories_groups_are_left_alone(site, name):
    assert not site(f"inventories/group_vars/{name}")


def test_a_file_is_left_alone_if_it_sets_nothing_or_its_settings_are_made_elsewhere(site):
    assert not site("group_vars/all.yml", f"# {SETTING}")
    assert not site("group_vars/all.yml", unset=())


@pytest.mark.parametrize(
    ("playbook", "hosts", "hint"),
    [
        ("site", "[mirror_node]\nnode\n", "Did you mean mirror_nodes for mirror_node?"),
        ("verify", "node\n", "Put node in mirror_nodes"),
        ("sync", "", "The inventory has no host."),
        ("plan", "[mirror_nodes]\nnode\n", "Ansible does not read that file"),
    ],
)
def test_a_playbook_stops_before_it_logs_in(site, tmp_path, playbook, hosts, hint):
    site("group_vars/all.yml")
    site("inventories/hosts", hosts)
    env = {"ANSIBLE_SSH_EXECUTABLE": "false"}
    run = play(f"mirrorsmith.node.{playbook}", ["inventories/hosts"], {}, env=env, cwd=tmp_path / "site")
    assert not run.ok
    assert hint in " ".join(run.output.split())
    assert "unreachable=0" in run.output
