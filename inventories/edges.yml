---
# An edge caches a mirror for a remote site. The mirror may be in this inventory, or be named in mirror_origin.
mirror_nodes:
  hosts:
    mirror.example.org:
mirror_edges:
  hosts:
    mirror.branch.example.org:
      mirror_name: mirror.branch.example.org
      mirror_web_server: nginx  # It serves a file while it fills.
      mirror_cache_size: 20G  # or name a disk in mirror_cache_disks
all:
  vars:
    ansible_user: root  # or a user who may use sudo
