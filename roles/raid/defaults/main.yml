---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
raid_volumes: "{{ mirror_volumes }}"
raid_wipe: "{{ mirror_wipe }}"
raid_adopt: "{{ mirror_adopt }}"
raid_scrub_schedule: Sun *-*-01..07 01:00
raid_mail:
raid_rebuild_speed: 50 MB/s
