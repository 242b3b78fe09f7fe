---
argument_specs:
  main:
    short_description: Set the storage LAN's MTU and the network cards' rings
    description:
      - >-
        An MTU is kept only if an unfragmented ping proves it, so apply the role to both ends of the LAN in one play.
        A link that carries SSH or the default route is never changed while the host runs.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.network
            network_ring_size: max
    options:
      network_mtu: {type: raw, description: As C(mirror_storage_mtu).}
      network_peers:
        type: raw
        description: Addresses at the other end of the storage LAN. With none, those of the inventory.
      network_ring_size:
        type: raw
        description: >-
          Descriptors in each ring, or C(max). A card that takes fewer gets its most. With none, rings are left as
          they are.
      network_ring_links:
        type: raw
        description: >-
          The links whose rings to size. With none, the storage LAN's, or on a host without one, every card.
