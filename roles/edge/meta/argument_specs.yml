---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Drop from an edge's cache what its origin has changed
    description: The apache role makes a host in C(mirror_edges) a caching proxy.
      This role polls the lists that the origin's syncs publish.
    examples: |
      - hosts: mirror_edges
        become: true
        roles:
          - role: mirrorsmith.node.edge
            edge_poll_interval: 20s
    options:
      edge_origin:
        description:
          - The URL behind an edge, or several of the same mirror. With none, the
            inventory's serving hosts.
          - 'Kind: list of URLs.'
          - It is C(mirror_origin) unless you set it. It then holds for the whole
            site.
        type: list
        elements: str
      edge_poll_interval:
        description:
          - How often to ask each origin.
          - 'Kind: time with its unit.'
        type: raw
        default: 1m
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
