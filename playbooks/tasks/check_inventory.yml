---
- name: Check the inventory's groups and files  # noqa: run-once[task]
  mirrorsmith.node.check_inventory:
  run_once: true
  tags: [always]
