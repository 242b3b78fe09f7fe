---
- name: Measure each node in turn
  hosts: "{{ groups | mirrorsmith.node.hosts('measurable') }}"
  serial: 1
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

    - name: Measure the storage and the web server
      ansible.builtin.import_role:
        name: mirrorsmith.node.benchmark
