---
all:
  hosts:
    node:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/default/ssh_config'
      ansible_user: admin
      ansible_timeout: 120  # A busy emulated host takes over 10 s to start Python.
      # Their own, for other purposes.
      mirror_protocol: gopher
      mirror_volume: 11
