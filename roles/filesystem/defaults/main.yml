---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
filesystem_volumes: "{{ mirror_volumes }}"
filesystem_wipe: "{{ mirror_wipe }}"
filesystem_adopt: "{{ mirror_adopt }}"
