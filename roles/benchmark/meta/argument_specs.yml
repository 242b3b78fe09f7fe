---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Measure a node's storage and web server
    description: Reads scratch files with fio, loads the web server from another host,
      and writes a report as HTML and JSON. It refuses a node that is at work.
    examples: |
      - hosts: mirrors
        become: true
        serial: 1
        roles:
          - role: mirrorsmith.node.benchmark
            benchmark_client: spare1
            benchmark_downloads: 20k
    options:
      benchmark_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for this role alone.
        type: str
        default: /srv/mirror
      benchmark_parts:
        description:
          - 'What to measure: C(storage), C(web) or both.'
          - 'Kind: list of parts.'
        type: raw
        default:
          - storage
          - web
      benchmark_client:
        description:
          - The inventory's host that sends the web load. It may be the node itself.
          - 'Kind: line of text.'
        type: str
      benchmark_address:
        description:
          - The node's IP address, as the client reaches it. By default, that of the
            node's default route.
          - 'Kind: IP address.'
        type: str
      benchmark_sources:
        description:
          - Addresses that the client has, to spread the slow downloads over. Each
            has ports for 25,000.
          - 'Kind: list of IP addresses.'
        type: list
        elements: str
      benchmark_downloads:
        description:
          - How many slow downloads to hold.
          - 'Kind: count, 1 to 2,000,000.'
        type: raw
        default: 1000
      benchmark_step_time:
        description:
          - How long each step measures. The slow downloads are held for at least
            40 s.
          - 'Kind: time with its unit.'
        type: raw
        default: 10s
      benchmark_readers:
        description:
          - How many read the disks at once.
          - 'Kind: count, 1 to 1,000.'
        type: raw
        default: 32
      benchmark_size:
        description:
          - The readers' scratch files together. Make it larger than any controller's
            cache.
          - 'Kind: size with its unit.'
        type: raw
        default: 4G
      benchmark_allow_busy:
        description:
          - Run although the node has clients, or is syncing.
          - 'Kind: true or false.'
        type: raw
        default: false
      benchmark_label:
        description:
          - The name of this run in the report, such as C(before).
          - 'Kind: line of text.'
        type: str
      benchmark_reports:
        description:
          - The directory on the controller for the reports.
          - 'Kind: path on the controller.'
        type: str
        default: benchmarks
      benchmark_compare:
        description:
          - The C(.json) files of up to four earlier runs, to plot beside this one.
          - 'Kind: list of paths on the controller.'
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
