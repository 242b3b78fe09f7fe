---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
discover_inventory: discovered.yml
discover_install_python: false
discover_preseed:
discover_system_disks: []
discover_ssh_key:
