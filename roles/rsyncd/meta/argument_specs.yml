---
argument_specs:
  main:
    short_description: Serve a mirror over rsync
    description:
      - >-
        Serves each repository as a read-only module in a chroot, from C(mirror-rsyncd.socket). With no repository,
        the whole tree is the module C(mirror).
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.rsyncd
            rsyncd_connections: 25
    options:
      rsyncd_host_name: {type: raw, description: As C(mirror_name).}
      rsyncd_root: {type: raw, description: As C(mirror_root).}
      rsyncd_port: {type: raw, description: As C(mirror_rsync_port).}
      rsyncd_connections:
        type: raw
        description: How many clients to serve at once. With none, what an eighth of the RAM holds.
      rsyncd_connections_per_client:
        type: raw
        description: How many of those may come from one address.
      rsyncd_timeout:
        type: raw
        description: How long a client may be silent.
      rsyncd_repositories: {type: raw, description: As C(mirror_repositories).}
