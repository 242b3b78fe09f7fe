---
- name: Check the variables
  mirrorsmith.node.discovery:
  register: __discover

- name: Look at the host through its shell
  ansible.builtin.import_role:
    name: mirrorsmith.node.preflight
    tasks_from: shell_facts

- name: Stop where there is no Python
  ansible.builtin.fail:
    msg: The disks are read with Python, which this host lacks. To install it, add -e discover_install_python=true.
  when: not __preflight_has_python and (ansible_check_mode or not __discover.install_python)

- name: Install Python
  ansible.builtin.raw: "{{ __preflight_install_command }}"
  changed_when: true
  when: not __preflight_has_python

- name: Read the disks and links
  mirrorsmith.node.hardware:
  register: __discover_found

- name: Sum the hosts up  # noqa: run-once[task]
  ansible.builtin.import_tasks: inventory.yml
  run_once: true
