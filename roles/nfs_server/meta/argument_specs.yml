---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Export a mirror's tree over NFS
    description: 'The exports follow from the inventory: read-only to each front-end,
      and writable by the sync host. The server runs only while every volume of the
      tree is mounted.'
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.nfs_server
            nfs_server_address: 10.0.0.1
            nfs_server_readers: [10.0.0.0/24]
    options:
      nfs_server_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      nfs_server_address:
        description:
          - This host's address on the storage LAN. With none, C(ansible_host), if
            that is a private address.
          - 'Kind: IP address.'
          - It is C(mirror_storage_address) unless you set it. It then holds for the
            whole site.
        type: str
      nfs_server_version:
        description:
          - The version of NFS.
          - 'Kind: 4.2 or 3.'
          - It is C(mirror_nfs_version) unless you set it. It then holds for the whole
            site.
        type: str
        default: '4.2'
      nfs_server_allow_restart:
        description:
          - Whether a run may cut downloads to apply a change that needs a restart.
          - 'Kind: true or false.'
          - It is C(mirror_allow_restart) unless you set it. It then holds for this
            role alone.
        type: raw
        default: false
      nfs_server_readers:
        description:
          - 'Who may read the tree, besides the inventory''s front-ends: such as C(10.0.0.2),
            C(10.0.0.0/24), C(web1.example.org) or C(*.example.org).'
          - 'Kind: list of addresses, networks and host names.'
        type: list
        elements: str
      nfs_server_writers:
        description:
          - Who may write it, besides the inventory's sync host. Their root user may
            not.
          - 'Kind: list of addresses, networks and host names.'
        type: list
        elements: str
      nfs_server_threads:
        description:
          - The server's threads. With none, 8 for each core or 16 for each client,
            from 32 to 512, as the RAM allows.
          - 'Kind: count, 1 to 4,096.'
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
