---
mirror_nodes:
  hosts:
    node:
      ansible_ssh_common_args: >-
        -F '{{ inventory_dir }}/../../../.lab/{{ inventory_dir | dirname | basename }}/ssh_config'
  vars:
    mirror_web_server: "{{ lookup('ansible.builtin.env', 'MIRROR_SERVER') }}"
    ansible_user: root
    monitoring_interval: 1h  # Each run costs an emulated host seconds.
    ansible_timeout: 120  # A busy emulated host takes over 10 s to start Python.
