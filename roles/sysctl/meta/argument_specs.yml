---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Tune the kernel for many slow downloads
    description: Owns C(/etc/sysctl.d/90-mirror.conf), and sets the I/O scheduler
      and read-ahead of the devices that hold the tree. It never lowers a ceiling.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.sysctl
            sysctl_downloads: 50k
            sysctl_overrides:
              vm.swappiness: 1
    options:
      sysctl_downloads:
        description:
          - How many concurrent downloads to size for. With none, 4,000 for each GiB
            of RAM, up to 100,000.
          - 'Kind: count, 1 to 2,000,000.'
          - It is C(mirror_downloads) unless you set it. It holds for this role, and
            for the whole site unless that has a value.
        type: raw
      sysctl_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      sysctl_overrides:
        description:
          - Kernel keys and their values, over the planned ones. An empty value leaves
            a key alone.
          - 'Kind: mapping.'
        type: raw
        default: {}
      sysctl_io_scheduler:
        description:
          - The I/O scheduler of the disks under the tree. With no value, C(mq-deadline)
            for spindles and C(none) for flash.
          - 'Kind: one of none, mq-deadline, bfq, kyber.'
        type: str
      sysctl_read_ahead:
        description:
          - How far to read ahead, such as C(4M). With none, 1 MiB rounded up to whole
            stripes.
          - 'Kind: size, in whole 4 KiB.'
        type: raw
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
