---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
nfs_client_root: "{{ mirror_root }}"
nfs_client_version: "{{ mirror_nfs_version }}"
nfs_client_cache_disks: "{{ mirror_cache_disks }}"
nfs_client_cache_mode: "{{ mirror_cache_mode }}"
nfs_client_allow_restart: "{{ mirror_allow_restart }}"
nfs_client_server:
nfs_client_export:
nfs_client_writable: false
nfs_client_connections:
nfs_client_read_ahead:
nfs_client_lookup_cache:
