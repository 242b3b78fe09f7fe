---
- name: Install the server
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __daemon_planned.missing_packages }}"

- name: Configure the server, for the connections that come from now on
  mirrorsmith.node.file_set:
    files: "{{ __daemon_logs + __daemon_files + __daemon_units }}"
    validate: "{{ __daemon_validate }}"
  vars:
    __mirror_plan: "{{ __daemon_planned.plan }}"

- name: Listen
  mirrorsmith.node.units:
    running: "{{ __daemon_planned.plan.units }}"
    wanted_by: "{{ __daemon_planned.plan.wanted_by }}"
