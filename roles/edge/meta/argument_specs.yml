---
argument_specs:
  main:
    short_description: Drop from an edge's cache what its origin has changed
    description:
      - >-
        The apache role makes a host in C(mirror_edges) a caching proxy. This role polls the lists that the origin's
        syncs publish.
    examples: |
      - hosts: mirror_edges
        become: true
        roles:
          - role: mirrorsmith.node.edge
            edge_poll_interval: 20s
    options:
      edge_origin: {type: raw, description: As C(mirror_origin).}
      edge_poll_interval:
        type: raw
        description: How often to ask each origin.
