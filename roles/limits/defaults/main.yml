---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
limits_open_files: "{{ mirror_open_files }}"
limits_tasks:
limits_core_dumps: false
limits_units: []
limits_logins:
  - '*'
  - root
