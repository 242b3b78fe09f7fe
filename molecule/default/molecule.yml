---
# Someone else's playbook on a bare container, with the collection from its tarball.
scenario:
  name: default
ansible:
  env:
    # The checkout comes second, for a check of the syntax before the tarball is built.
    ANSIBLE_COLLECTIONS_PATH: "${MOLECULE_PROJECT_DIRECTORY}/.lab/default-home/collections:\
      ${MOLECULE_PROJECT_DIRECTORY}/.config/collections"
  playbooks:
    converge: converge.yml
