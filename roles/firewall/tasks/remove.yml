---
- name: Stop its units
  mirrorsmith.node.units:
    retire: [mirror-firewall.service]

- name: Remove its files
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop:
    - /etc/mirror/firewall.nft
