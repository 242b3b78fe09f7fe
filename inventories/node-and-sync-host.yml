---
# One server holds the tree and serves it. Another does the syncing, and writes the tree over NFS.
mirror_nodes:
  hosts:
    mirror.example.org:
      mirror_storage_address: 10.0.0.1
mirror_sync:
  hosts:
    sync.example.org:
      mirror_storage_address: 10.0.0.2
all:
  vars:
    ansible_user: root  # or a user who may use sudo
