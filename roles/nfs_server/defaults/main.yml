---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
nfs_server_root: "{{ mirror_root }}"
nfs_server_address: "{{ mirror_storage_address }}"
nfs_server_version: "{{ mirror_nfs_version }}"
nfs_server_allow_restart: "{{ mirror_allow_restart }}"
nfs_server_readers: []
nfs_server_writers: []
nfs_server_threads:
nfs_server_keep_replaced: 6h
