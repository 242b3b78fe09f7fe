---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
sysctl_downloads: "{{ mirror_downloads }}"
sysctl_root: "{{ mirror_root }}"
sysctl_overrides: {}
sysctl_io_scheduler:
sysctl_read_ahead:
