---
containers:
  hosts:
    origin:
    edge:
  vars:
    lab: "{{ inventory_dir }}/../../../.lab/edge-{{ inventory_hostname }}"
    ansible_user: root
    ansible_host: "{{ (lookup('ansible.builtin.file', lab + '/state.json') | from_json).address }}"
    ansible_ssh_common_args: -F '{{ lab }}/ssh_config'
    mirror_web_server: "{{ lookup('ansible.builtin.env', 'MIRROR_SERVER') }}"
    mirror_downloads: 500
    mirror_cache_size: 1G
    edge_poll_interval: 2s
    mirror_repositories:
      - name: debian
        upstream: rsync://127.0.0.1:8873/debian
        schedule: manual
mirror_nodes:
  hosts:
    origin:
mirror_edges:
  hosts:
    edge:
