---
# One server that holds the tree and serves it. Its settings are in group_vars/all.yml.
mirror_nodes:
  hosts:
    mirror.example.org:
      ansible_user: root  # or a user who may use sudo
