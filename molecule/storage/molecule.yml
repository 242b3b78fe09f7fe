---
# A VM with the demo's layout: reboots, pulled disks and other people's disks.
scenario:
  name: storage
ansible:
  env:
    ANSIBLE_STRATEGY: mitogen_linear
    ANSIBLE_STRATEGY_PLUGINS: ${MOLECULE_PROJECT_DIRECTORY}/tests/lab/strategy
