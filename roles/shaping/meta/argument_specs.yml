---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Cap what a mirror sends, and share that fairly between clients
    description: It does nothing until C(shaping_cap) or C(shaping_download_rate)
      is set. SSH and the storage LAN are never shaped.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.shaping
            shaping_cap: 800 Mbit
            shaping_uncapped: ["Mon-Fri 03:00-04:00"]
    options:
      shaping_cap:
        description:
          - The most that each link sends, such as C(800 Mbit).
          - 'Kind: rate with its unit.'
        type: raw
      shaping_download_rate:
        description:
          - The most for one connection, such as C(50 Mbit).
          - 'Kind: rate with its unit.'
        type: raw
      shaping_uncapped:
        description:
          - Weekly windows with no cap, in the host's time, such as C(Sat,Sun 02:00-06:00).
          - 'Kind: list of windows.'
        type: raw
        default: []
      shaping_exempt:
        description:
          - Networks that are neither shaped nor counted against the cap.
          - 'Kind: list of addresses and networks.'
        type: list
        elements: str
      shaping_links:
        description:
          - The links to shape. With none, those of the default routes.
          - 'Kind: list of links.'
        type: list
        elements: str
      shaping_ipv6_prefix:
        description:
          - The size of the IPv6 network that counts as one client.
          - 'Kind: prefix length, 16 to 128.'
        type: raw
        default: 64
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
