---
- name: Plan lighttpd
  mirrorsmith.node.plan:
    role: lighttpd
    packages: "{{ __lighttpd_packages }}"
  register: __lighttpd
  tags: [lighttpd]

- name: Set up lighttpd
  ansible.builtin.import_role:
    name: mirrorsmith.node.web
  vars:
    __web_planned: "{{ __lighttpd }}"
    __web_unneeded_packages: []
    __web_files: "{{ __lighttpd_files }}"
  tags: [lighttpd]
