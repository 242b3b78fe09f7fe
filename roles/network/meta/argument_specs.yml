---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Set the storage LAN's MTU and the network cards' rings
    description: An MTU is kept only if an unfragmented ping proves it, so apply the
      role to both ends of the LAN in one play. A link that carries SSH or the default
      route is never changed while the host runs.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.network
            network_ring_size: max
    options:
      network_mtu:
        description:
          - The MTU of the storage LAN, such as 9000. With none, it is left as it
            is.
          - 'Kind: count, 1,280 to 65,535.'
          - It is C(mirror_storage_mtu) unless you set it. It then holds for the whole
            site.
        type: raw
      network_peers:
        description:
          - Addresses at the other end of the storage LAN. With none, those of the
            inventory.
          - 'Kind: list of IP addresses.'
        type: list
        elements: str
      network_ring_size:
        description:
          - Descriptors in each ring, or C(max). A card that takes fewer gets its
            most. With none, rings are left as they are.
          - 'Kind: count, or max.'
        type: raw
      network_ring_links:
        description:
          - The links whose rings to size. With none, the storage LAN's, or on a host
            without one, every card.
          - 'Kind: list of links.'
        type: list
        elements: str
      mirror_*:
        description: Any of the site variables, which the mirror role describes.
        type: raw
        aliases:
          - mirror_name
          - mirror_root
          - mirror_web_server
          - mirror_downloads
          - mirror_protocols
          - mirror_http_port
          - mirror_https_port
          - mirror_rsync_port
          - mirror_ftp_port
          - mirror_repositories
          - mirror_allow_restart
          - mirror_allow_debian_relatives
          - mirror_data_disks
          - mirror_data_spares
          - mirror_data_raid
          - mirror_data_filesystem
          - mirror_data_stripe_unit
          - mirror_data_stripe_width
          - mirror_data_journal
          - mirror_data_cache_ready
          - mirror_data_options
          - mirror_volumes
          - mirror_cache_disks
          - mirror_cache_mode
          - mirror_wipe
          - mirror_adopt
          - mirror_open_files
          - mirror_sendfile
          - mirror_slow_storage
          - mirror_listing_header
          - mirror_listing_footer
          - mirror_immutable_patterns
          - mirror_immutable_days
          - mirror_log_days
          - mirror_storage_address
          - mirror_storage_mtu
          - mirror_backend
          - mirror_nfs_version
          - mirror_origin
          - mirror_cache_size
          - mirror_firewall
          - mirror_hotlink
          - mirror_hotlink_replacement
          - mirror_offload
          - mirror_monitoring
          - mirror_other_variables
