---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
hotlink_wanted: "{{ mirror_hotlink }}"
hotlink_host_name: "{{ mirror_name }}"
hotlink_replacement: "{{ mirror_hotlink_replacement }}"
hotlink_threshold: 20G
hotlink_window: 1h
hotlink_expiry: 1d
hotlink_allowed_sites: []
hotlink_interval: 1m
