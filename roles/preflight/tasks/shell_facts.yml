---
- name: Gather the facts that a shell can tell
  ansible.builtin.raw: >-
    cat /etc/os-release /proc/meminfo /proc/1/limits;
    echo CORES=$(nproc); echo FQDN=$(hostname --fqdn 2>/dev/null || uname -n);
    echo LOGIN=$(id -u); python3 -c 'import json; print("PYTHON=yes")' 2>/dev/null; true
  become: false
  check_mode: false
  changed_when: false
  register: __preflight_shell_facts

- name: Note what the host has
  ansible.builtin.set_fact:
    __preflight_as_root: "{{ 'LOGIN=0' in __preflight_shell_facts.stdout_lines }}"
    __preflight_has_python: "{{ 'PYTHON=yes' in __preflight_shell_facts.stdout_lines }}"
