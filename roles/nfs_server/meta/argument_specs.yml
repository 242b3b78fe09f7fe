---
argument_specs:
  main:
    short_description: Export a mirror's tree over NFS
    description:
      - >-
        The exports follow from the inventory: read-only to each front-end, and writable by the sync host. The server
        runs only while every volume of the tree is mounted.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.nfs_server
            nfs_server_address: 10.0.0.1
            nfs_server_readers: [10.0.0.2, 10.0.0.3]
    options:
      nfs_server_root: {type: raw, description: As C(mirror_root).}
      nfs_server_address: {type: raw, description: As C(mirror_storage_address).}
      nfs_server_version: {type: raw, description: As C(mirror_nfs_version).}
      nfs_server_allow_restart: {type: raw, description: As C(mirror_allow_restart).}
      nfs_server_readers:
        type: raw
        description: Addresses that may read the tree, besides the inventory's front-ends.
      nfs_server_writers:
        type: raw
        description: Addresses that may write it, besides the inventory's sync host. Their root user may not.
      nfs_server_threads:
        type: raw
        description: With none, 8 for each core or 16 for each client, from 32 to 512, as the RAM allows.
