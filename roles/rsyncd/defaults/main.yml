---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
rsyncd_host_name: "{{ mirror_name }}"
rsyncd_root: "{{ mirror_root }}"
rsyncd_port: "{{ mirror_rsync_port }}"
rsyncd_connections:
rsyncd_connections_per_client: 10
rsyncd_timeout: 10m
rsyncd_repositories: "{{ mirror_repositories }}"
rsyncd_extra_config: []
