---
- name: Stop its units
  mirrorsmith.node.units:
    retire: ["mirror-shaping*"]

- name: Remove its files
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop:
    - /usr/local/libexec/mirror-shaping
    - /etc/mirror/shaping.nft
