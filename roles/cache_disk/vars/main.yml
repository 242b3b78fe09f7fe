---
__cache_disk_packages:
  bcache: [bcache-tools, kmod]
  http: [apache2-utils, e2fsprogs]
  striped: [mdadm]
__cache_disk_user: www-data
