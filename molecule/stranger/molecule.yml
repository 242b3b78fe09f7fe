---
# Someone else's playbook on a VM, with the collection from its tarball: disks, NFS and the kernel.
scenario:
  name: stranger
ansible:
  env:
    # The checkout comes second, for a check of the syntax before the tarball is built.
    ANSIBLE_COLLECTIONS_PATH: "${MOLECULE_PROJECT_DIRECTORY}/.lab/stranger-home/collections:\
      ${MOLECULE_PROJECT_DIRECTORY}/.config/collections"
    ANSIBLE_STRATEGY: mitogen_linear
    ANSIBLE_STRATEGY_PLUGINS: ${MOLECULE_PROJECT_DIRECTORY}/tests/lab/strategy
  playbooks:
    converge: converge.yml
