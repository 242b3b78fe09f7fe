---
- name: Check the variables
  mirrorsmith.node.discovery:
  register: __discover

- name: Write the preseed file
  ansible.builtin.template:
    src: preseed.cfg.j2
    dest: "{{ __discover.paths.preseed }}"
    mode: "0644"
    backup: true
  vars:
    __mirror_plan: "{{ __discover.preseed }}"
  when: __discover.paths.preseed is not none
