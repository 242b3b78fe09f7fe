---
# The front-end that the tests add to the inventory.
mirror_frontends:
  hosts:
    front2:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-front2/ssh_config'
      mirror_storage_address: 10.9.0.4
      mirror_web_server: "{{ 'nginx' if lookup('ansible.builtin.env', 'MIRROR_SERVER') == 'nginx' else 'lighttpd' }}"
