---
argument_specs:
  main:
    short_description: Mount a mirror's tree over NFS
    description:
      - >-
        The mount is hard, and is tried again until its server appears. A changed option needs a new mount, which
        waits until nothing uses the tree.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.nfs_client
            nfs_client_server: 10.0.0.1
    options:
      nfs_client_root: {type: raw, description: As C(mirror_root).}
      nfs_client_version: {type: raw, description: As C(mirror_nfs_version).}
      nfs_client_cache_disks: {type: raw, description: As C(mirror_cache_disks).}
      nfs_client_cache_mode: {type: raw, description: As C(mirror_cache_mode).}
      nfs_client_allow_restart: {type: raw, description: As C(mirror_allow_restart).}
      nfs_client_server:
        type: raw
        description: The server's address. With none, that of the inventory's back-end.
      nfs_client_export:
        type: raw
        description: The tree's path on C(nfs_client_server). With none, the same as here.
      nfs_client_writable:
        type: raw
        description: Whether to mount it writable. The sync host always does.
      nfs_client_connections:
        type: raw
        description: TCP connections to the server. With none, one for each core, from 2 to 8.
      nfs_client_read_ahead:
        type: raw
        description: Such as C(4M). With none, 2 MiB.
      nfs_client_lookup_cache:
        type: raw
        description: >-
          C(none), C(positive) or C(all). With no value, C(all) on the sync host and C(none) elsewhere. A cache saves
          round trips, but for up to a minute after a sync it can serve an old index beside a new one.
