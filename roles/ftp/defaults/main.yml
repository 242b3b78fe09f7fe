---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
ftp_host_name: "{{ mirror_name }}"
ftp_root: "{{ mirror_root }}"
ftp_port: "{{ mirror_ftp_port }}"
ftp_connections:
ftp_connections_per_client: 20
ftp_timeout: 5m
ftp_passive_ports: 61000-61999
ftp_passive_address:
ftp_bandwidth: 0
ftp_extra_config: []
