LOOP = """
- hosts: all
  become: true
  gather_facts: false
  tasks:
    - include_role: {name: mirrorsmith.node.limits}
      vars: {limits_logins: "{{ item.login }}", limits_open_files: "{{ item.files }}", limits_units: "{{ item.unit }}"}
      loop: "{{ uses }}"
"""
ALICE, BOB = {"login": "alice", "files": 5000, "unit": "ssh"}, {"login": "bob", "files": 6000, "unit": "dbus"}


def of_login(node, user):
    return int(node.sh(f"runuser -u {user} -- sh -c 'ulimit -Hn'"))


def of_unit(node, unit):
    return int(node.sh(f"systemctl show --value -p LimitNOFILE {unit}"))


def test_the_playbook_limits_its_login(node):
    assert of_login(node, "admin") == 8192


def test_two_uses_both_hold_and_a_unit_that_is_taken_out_loses_its_limits(node):
    node.sh("useradd alice; useradd bob; true")
    usual = of_unit(node, "ssh")
    assert "already in use" not in node.play_text(LOOP, uses=[ALICE, BOB]).output
    assert [of_login(node, "alice"), of_login(node, "bob")] == [5000, 6000]
    assert [of_unit(node, "ssh"), of_unit(node, "dbus")] == [5000, 6000]
    assert node.play_text(LOOP, uses=[ALICE, BOB]).changed == 0
    node.play_text(LOOP, uses=[{**ALICE, "unit": []}, BOB])
    assert [of_unit(node, "ssh"), of_unit(node, "dbus")] == [usual, 6000]
