---
__cache_disk_packages:
  bcache: [bcache-tools, kmod]
  http: [apache2-utils, e2fsprogs]
  nfs: [cachefilesd, e2fsprogs, kmod]
  striped: [mdadm]
__cache_disk_user: www-data
