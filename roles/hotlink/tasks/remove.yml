---
- name: Stop its units
  mirrorsmith.node.units:
    retire: ["mirror-hotlink.*"]

- name: Remove its files
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop:
    - /etc/mirror/hotlink.json
    - /var/lib/mirror/logs/hotlink
    - "{{ __hotlink.plan.table | dirname }}"
