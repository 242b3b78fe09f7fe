---
discover_inventory: discovered.yml
discover_install_python: false
discover_preseed:
discover_system_disks: []
discover_ssh_key:
