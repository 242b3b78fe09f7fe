---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Mount a mirror's tree over NFS
    description: The mount is hard, and is tried again until its server appears. A
      changed option needs a new mount, which waits until nothing uses the tree.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.nfs_client
            nfs_client_server: 10.0.0.1
            nfs_client_export: /srv/mirror
            nfs_client_root: /mnt/mirror
    options:
      nfs_client_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      nfs_client_version:
        description:
          - The version of NFS.
          - 'Kind: 4.2 or 3.'
          - It is C(mirror_nfs_version) unless you set it. It then holds for the whole
            site.
        type: str
        default: '4.2'
      nfs_client_cache_disks:
        description:
          - Fast devices to cache the tree on. Several are striped.
          - 'Kind: list of disks.'
          - It is C(mirror_cache_disks) unless you set it. It then holds for the whole
            site.
        type: list
        elements: str
      nfs_client_cache_mode:
        description:
          - C(block) for bcache, C(nfs) for FS-Cache, or C(http) for Apache's mod_cache_disk.
            With none, C(block) for local disks, C(nfs) over NFS and C(http) on edges.
          - 'Kind: one of block, nfs, http.'
          - It is C(mirror_cache_mode) unless you set it. It then holds for the whole
            site.
        type: str
      nfs_client_allow_restart:
        description:
          - Whether a run may cut downloads to apply a change that needs a restart.
          - 'Kind: true or false.'
          - It is C(mirror_allow_restart) unless you set it. It then holds for this
            role alone.
        type: raw
        default: false
      nfs_client_server:
        description:
          - The NFS server. With none, the inventory's back-end.
          - 'Kind: IP address or host name.'
        type: str
      nfs_client_export:
        description:
          - The tree's path on C(nfs_client_server). With none, the same as here.
          - 'Kind: absolute path.'
        type: str
      nfs_client_writable:
        description:
          - Whether to mount it writable. The sync host always does.
          - 'Kind: true or false.'
        type: raw
        default: false
      nfs_client_connections:
        description:
          - TCP connections to the server. With none, one for each core, from 2 to
            8.
          - 'Kind: count, 1 to 16.'
        type: raw
      nfs_client_read_ahead:
        description:
          - How far to read ahead, such as C(4M). With none, 2 MiB.
          - 'Kind: size, in whole 4 KiB.'
        type: raw
      nfs_client_lookup_cache:
        description:
          - Which names the mount may remember. With no value, C(all) on the sync
            host and C(none) elsewhere. A cache saves round trips, but for up to a
            minute after a sync it can serve an old index beside a new one.
          - 'Kind: one of none, pos, all.'
        type: str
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
