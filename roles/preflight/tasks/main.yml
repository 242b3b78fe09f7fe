---
- name: Glance
  ansible.builtin.import_tasks: glance.yml

- name: Install Python where there is none
  ansible.builtin.import_tasks: python.yml
  when:
    - not __preflight_has_python
    - preflight_install_python | bool

- name: Plan the node, and list every problem
  mirrorsmith.node.plan:
    glance: "{{ omit if __preflight_has_python or preflight_install_python | bool else __preflight_glance.stdout }}"
  register: __preflight
