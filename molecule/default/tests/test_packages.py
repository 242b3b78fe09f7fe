"""Installing a role's packages starts no service of theirs, and leaves nothing behind if it is killed."""

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.builds_own_host]

# Kills apt and Ansible's module, which are its ancestors, in the moment before dpkg runs.
KILLER = b"""#!/bin/sh
rm /etc/apt/apt.conf.d/00kill
pid=$PPID
while grep -qa -e apt -e kill-install /proc/$pid/cmdline; do
    ancestors="$pid ${ancestors-}"
    pid=$(ps -o ppid= -p $pid | tr -d ' ')
done
kill -KILL $ancestors
"""


def test_a_killed_install_leaves_services_free_to_start_and_the_next_run_starts_none(node):
    node.lab.create(node.lab.state["release"], user="admin")
    node.sh("apt-get update -qq && apt-get install -qq --no-install-recommends python3-apt")
    node.sh("cat >/opt/kill-install && chmod +x /opt/kill-install", stdin=KILLER)
    node.sh("""echo 'DPkg::Pre-Invoke { "/opt/kill-install"; };' >/etc/apt/apt.conf.d/00kill""")
    play = """
- hosts: all
  become: true
  gather_facts: false
  tasks:
    - ansible.builtin.include_role: {name: mirrorsmith.node.mirror, tasks_from: packages}
      vars: {__mirror_packages: [cron]}
"""
    node.play_text(play, ok=False)
    assert not node.succeeds("test -e /etc/apt/apt.conf.d/00kill -o -e /usr/sbin/policy-rc.d")
    node.play_text(play)
    assert node.sh("systemctl show --value -p ActiveState -p UnitFileState cron").split() == ["inactive", "enabled"]
