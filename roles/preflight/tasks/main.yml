---
- name: Look at the host through its shell
  ansible.builtin.import_tasks: shell_facts.yml

- name: Install Python where there is none
  ansible.builtin.import_tasks: python.yml
  when:
    - not __preflight_has_python
    - preflight_install_python | bool

- name: Plan the node, and list every problem
  mirrorsmith.node.plan:
    shell_facts: >-
      {{ omit if __preflight_has_python or preflight_install_python | bool else __preflight_shell_facts.stdout }}
  register: __preflight
