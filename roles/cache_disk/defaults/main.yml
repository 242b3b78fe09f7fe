---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
cache_disk_volumes: "{{ mirror_volumes }}"
cache_disk_wipe: "{{ mirror_wipe }}"
cache_disk_adopt: "{{ mirror_adopt }}"
cache_disk_disks: "{{ mirror_cache_disks }}"
cache_disk_mode: "{{ mirror_cache_mode }}"
cache_disk_web_server: "{{ mirror_web_server }}"
cache_disk_fill_percent: 75
cache_disk_size: "{{ mirror_cache_size }}"
