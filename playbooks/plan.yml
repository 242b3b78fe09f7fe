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
      vars:
        preflight_install_python: false

    - name: Show every value with its reason
      mirrorsmith.node.show:
        text: "{{ __preflight.report }}"

    - name: Show the DNS records  # noqa: run-once[task]
      mirrorsmith.node.show:
        title: DNS records
        text: "{{ ansible_play_hosts | map('extract', hostvars, ['__preflight', 'records']) | flatten | join('\n') }}"
      run_once: true
