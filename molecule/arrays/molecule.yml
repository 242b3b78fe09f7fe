---
# A VM with every other layout: RAID levels, filesystems, the HTTP cache, growth and a reinstall.
scenario:
  name: layouts
ansible:
  env:
    ANSIBLE_STRATEGY: mitogen_linear
    ANSIBLE_STRATEGY_PLUGINS: ${MITOGEN_STRATEGY}
