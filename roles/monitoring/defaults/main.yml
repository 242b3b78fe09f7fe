---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
monitoring_wanted: "{{ mirror_monitoring }}"
monitoring_repositories: "{{ mirror_repositories }}"
monitoring_address: 127.0.0.1
monitoring_port: 9100
monitoring_interval: 1m
monitoring_stale_after:
monitoring_stale_after_by_repository: {}
monitoring_disabled_services: []
monitoring_expected_ports: []
