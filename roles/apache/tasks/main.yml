---
- name: Plan Apache
  mirrorsmith.node.plan:
    role: apache
    packages: "{{ __apache_packages }}"
  register: __apache
  tags: [apache]

- name: Set up Apache
  ansible.builtin.import_role:
    name: mirrorsmith.node.web
  vars:
    __web_planned: "{{ __apache }}"
    __web_unneeded_packages: "{{ __apache_unneeded_packages }}"
    __web_files: "{{ __apache_files }}"
  tags: [apache]
