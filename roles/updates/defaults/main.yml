---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
updates_automatic: "{{ mirror_security_updates }}"
