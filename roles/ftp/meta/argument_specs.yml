---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Serve a mirror over anonymous FTP
    description: Serves the tree read-only in a chroot, with Debian's vsftpd, from
      C(mirror-ftp.socket).
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.ftp
            ftp_passive_ports: 50000-50999
    options:
      ftp_host_name:
        description:
          - The public host name. With none, the host's FQDN.
          - 'Kind: host name.'
          - It is C(mirror_name) unless you set it. It then holds for this role alone.
        type: str
      ftp_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      ftp_port:
        description:
          - The port for FTP.
          - 'Kind: port.'
          - It is C(mirror_ftp_port) unless you set it. It then holds for the whole
            site.
        type: raw
        default: 21
      ftp_connections:
        description:
          - How many clients to serve at once. With none, what an eighth of the RAM
            holds.
          - 'Kind: count, 1 to 20,000.'
        type: raw
      ftp_connections_per_client:
        description:
          - How many connections may come from one address.
          - 'Kind: count, 1 to 20,000.'
        type: raw
        default: 20
      ftp_timeout:
        description:
          - How long a client may be silent.
          - 'Kind: time with its unit.'
        type: raw
        default: 5m
      ftp_passive_ports:
        description:
          - The ports for data connections, which a firewall must let in. The default
            is above the kernel's own range.
          - 'Kind: range of ports.'
        type: raw
        default: 61000-61999
      ftp_passive_address:
        description:
          - The IPv4 address to tell clients, for a node behind NAT.
          - 'Kind: IPv4 address.'
        type: str
      ftp_bandwidth:
        description:
          - The rate of each download, such as C(100 Mbit). 0 means no limit.
          - 'Kind: rate with its unit.'
        type: raw
        default: 0
      ftp_extra_config:
        description:
          - Lines of your own for the end of C(vsftpd.conf).
          - 'Kind: text, or list of lines.'
        type: raw
        default: []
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
