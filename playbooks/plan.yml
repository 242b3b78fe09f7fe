---
- name: Plan the mirror, changing nothing
  hosts: "{{ groups | mirrorsmith.node.hosts }}"
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  tasks:
    - name: Check the inventory
      ansible.builtin.import_tasks: tasks/check_inventory.yml

    - name: Work out the plan
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
        rolespec_validate: false  # Ansible would stop at the first problem.
      vars:
        preflight_install_python: false

    - name: Show every value with its reason
      mirrorsmith.node.show:
        text: "{{ __preflight.report }}"

    - name: Show the DNS records  # noqa: run-once[task]
      mirrorsmith.node.show:
        title: DNS records
        text: "{{ __preflight_records | join('\n') or 'None is known until a host that serves has Python.' }}"
      vars:
        __preflight_records: "{{ ansible_play_hosts | map('extract', hostvars, ['__preflight', 'records']) | flatten }}"
      run_once: true
