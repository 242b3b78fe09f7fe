---
mirror_nodes:
  hosts:
    node:
      ansible_ssh_common_args: >-
        -F '{{ inventory_dir }}/../../../.lab/{{ inventory_dir | dirname | basename }}/ssh_config'
  vars:
    mirror_web_server: "{{ lookup('ansible.builtin.env', 'MIRROR_SERVER') }}"
    ansible_user: root
