---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
disk_health_wanted: "{{ mirror_disk_health }}"
disk_health_test_schedule: 03:00
disk_health_long_test_days: 60
