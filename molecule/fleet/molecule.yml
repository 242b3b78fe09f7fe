---
# Four VMs on a storage LAN: a back-end, a sync host and a front-end. The tests add the second front-end.
scenario:
  name: fleet
ansible:
  env:
    ANSIBLE_STRATEGY: mitogen_linear
    ANSIBLE_STRATEGY_PLUGINS: ${MOLECULE_PROJECT_DIRECTORY}/tests/lab/strategy
