---
sysctl_downloads: "{{ mirror_downloads }}"
sysctl_root: "{{ mirror_root }}"
sysctl_overrides: {}
sysctl_io_scheduler:
sysctl_read_ahead:
