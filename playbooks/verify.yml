---
- name: Verify the mirror, changing nothing
  hosts: "{{ groups | mirrorsmith.node.hosts }}"
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  tasks:
    - name: Check the inventory
      ansible.builtin.import_tasks: tasks/check_inventory.yml

    - name: Find out how to reach root
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
        tasks_from: shell_facts

    - name: Read the plan back from the live system
      ansible.builtin.import_role:
        name: mirrorsmith.node.verify
        rolespec_validate: false  # Ansible would stop at the first problem.
