---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
edge_origin: "{{ mirror_origin }}"
edge_poll_interval: 1m
