---
- name: Sync the mirror now
  hosts: "{{ groups | mirrorsmith.node.hosts('syncers') }}"
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  vars:
    __mirror_whole_node: true
  tasks:
    - name: Check the inventory
      ansible.builtin.import_tasks: tasks/check_inventory.yml

    - name: Find out how to reach root
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
        tasks_from: shell_facts

    - name: Sync their repositories
      ansible.builtin.import_role:
        name: mirrorsmith.node.sync
        tasks_from: now
