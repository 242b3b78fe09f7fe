---
# One server holds the tree, and exports it over a private LAN to the front-ends, which serve it.
mirror_storage:
  hosts:
    store.example.org:
      mirror_storage_address: 10.0.0.1
# Without this group, the back-end syncs.
mirror_sync:
  hosts:
    sync.example.org:
      mirror_storage_address: 10.0.0.2
mirror_frontends:
  hosts:
    front1.example.org:
      mirror_storage_address: 10.0.0.11
    front2.example.org:
      mirror_storage_address: 10.0.0.12
  vars:
    mirror_web_server: nginx  # It reads in threads, so a slow read over NFS holds up no other request.
    mirror_cache_disks: []  # a fast disk in each, such as [nvme0n1]
all:
  vars:
    ansible_user: root  # or a user who may use sudo
    mirror_name: mirror.example.org
    mirror_storage_mtu: 1500  # 9000, if the switch allows it
