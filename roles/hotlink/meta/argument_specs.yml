---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Cut off a site whose links pull too much of one file
    description: This role keeps the table of sites and files. The web server's role
      consults it when C(mirror_hotlink) is set, so run both.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.hotlink
            mirror_hotlink: true
            hotlink_threshold: 50G
            hotlink_allowed_sites: [debian.org]
    options:
      hotlink_wanted:
        description:
          - Whether to cut off sites whose links pull too much of a file. The hotlink
            role has the threshold.
          - 'Kind: true or false.'
          - It is C(mirror_hotlink) unless you set it. It then holds for the whole
            site.
        type: raw
        default: false
      hotlink_host_name:
        description:
          - The public host name. With none, the host's FQDN.
          - 'Kind: host name.'
          - It is C(mirror_name) unless you set it. It holds for this role, and for
            the whole site unless that has a value.
        type: str
      hotlink_replacement:
        description:
          - The URL path of a file in the tree, to which a hot-link is redirected.
            With none, it gets a 403.
          - 'Kind: path of a URL.'
          - It is C(mirror_hotlink_replacement) unless you set it. It then holds for
            the whole site.
        type: str
      hotlink_threshold:
        description:
          - How much of one file one site's links may pull within the window.
          - 'Kind: size with its unit.'
        type: raw
        default: 20G
      hotlink_window:
        description:
          - The time over which a site's pull is counted.
          - 'Kind: time with its unit.'
        type: raw
        default: 1h
      hotlink_expiry:
        description:
          - How long a site stays cut off from a file.
          - 'Kind: time with its unit.'
        type: raw
        default: 1d
      hotlink_allowed_sites:
        description:
          - Sites that are never cut off, each with its subdomains. The mirror's own
            name is one.
          - 'Kind: list of host names.'
        type: list
        elements: str
      hotlink_interval:
        description:
          - How often the log is read.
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
