---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Set the limits on descriptors, tasks and core dumps
    description: Sets them for PAM logins, and for systemd services, which ignore
      PAM's. The mirror's own services are always covered.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.limits
            limits_units: [rsync.service]
    options:
      limits_open_files:
        description:
          - The descriptor limit of each process. With none, all that the host allows.
          - 'Kind: count, 4,096 to 1,048,576, or unlimited.'
          - It is C(mirror_open_files) unless you set it. It holds for this role,
            and for the whole site unless that has a value.
        type: raw
      limits_tasks:
        description:
          - The most processes and threads. With none, one for each 128 KiB of RAM.
          - 'Kind: count, 512 to 4,194,304, or unlimited.'
        type: raw
      limits_core_dumps:
        description:
          - Whether a crash may leave a core dump.
          - 'Kind: true or false.'
        type: raw
        default: false
      limits_units:
        description:
          - Further services to give the limits to. They take them when they next
            start. One that you take out loses them.
          - 'Kind: list of services.'
        type: list
        elements: str
      limits_logins:
        description:
          - The users, and C(@groups), whose logins get the limits.
          - 'Kind: list of users and groups.'
        type: raw
        default:
          - '*'
          - root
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
