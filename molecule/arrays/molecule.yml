---
# A VM with every other layout: RAID levels, filesystems, the HTTP cache, growth and a reinstall.
scenario:
  name: arrays
ansible:
  env:
    ANSIBLE_STRATEGY: mitogen_linear
    ANSIBLE_STRATEGY_PLUGINS: ${MOLECULE_PROJECT_DIRECTORY}/tests/lab/strategy
