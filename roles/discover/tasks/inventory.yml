---
- name: Draft the inventory
  mirrorsmith.node.discovery:
    hosts: "{{ ansible_play_hosts }}"
  register: __discover_draft

- name: Write the inventory
  ansible.builtin.copy:
    content: "{{ __discover_draft.inventory }}"
    dest: "{{ __discover.paths.inventory }}"
    force: false
    mode: "0644"
  delegate_to: localhost
  become: false
  register: __discover_written
  when: __discover.paths.inventory is not none

- name: Show what was found
  mirrorsmith.node.show:
    title: "{{ __discover_title }}"
    text: "{{ __discover_draft.report }}"
