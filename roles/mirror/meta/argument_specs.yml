---
# Every type in the collection is raw: the plan converts values, and lists all that are wrong at once.
# This entry point is not called "main", or Ansible would stop at the first undefined value.
argument_specs:
  variables:
    short_description: The site variables, which every other role refers to
    description:
      - Set these in the inventory. A role's own variables default to them.
      - >-
        A list may also be one string with commas or spaces. A count may be written 50000, 50,000 or 50k. An empty
        value means the default.
    examples: |
      all:
        vars:
          mirror_name: mirror.example.org
          mirror_downloads: 50k
          mirror_volumes:
            - path: /srv/mirror
              disks: [sdb, sdc, sdd, sde]
              raid: 6
            - path: /srv/mirror/archive
              disks: [sdf]
              filesystem: ext4
    options:
      mirror_name:
        type: raw
        description: The public host name. With none, the host's FQDN.
      mirror_root:
        type: raw
        description: The served tree, which is the URL root.
      mirror_web_server:
        type: raw
        description: C(lighttpd) or C(apache).
      mirror_downloads:
        type: raw
        description: How many concurrent downloads to size for. With none, 4,000 for each GiB of RAM, up to 100,000.
      mirror_protocols:
        type: raw
        description: Any of C(http), C(https), C(rsync) and C(ftp). C(https) needs a certificate; see the tls role.
      mirror_http_port:
        type: raw
        description: The port for HTTP, on IPv4 and IPv6.
      mirror_https_port:
        type: raw
        description: The port for HTTPS.
      mirror_rsync_port:
        type: raw
        description: The port for rsync.
      mirror_ftp_port:
        type: raw
        description: The port for FTP.
      mirror_repositories:
        type: raw
        description: >-
          What to sync. Each entry has C(name) and C(upstream), and may have C(layout), C(schedule) and the other keys
          that docs/sync.md lists.
      mirror_allow_restart:
        type: raw
        description: Whether a run may cut downloads to apply a change that needs a restart.
      mirror_allow_debian_relatives:
        type: raw
        description: Whether to try other Debian releases, and Debian's relatives. None is tested.
      mirror_data_disks:
        type: raw
        description: The devices for the tree. With none, the directory is used as it is.
      mirror_data_spares:
        type: raw
        description: Hot spares for the array.
      mirror_data_raid:
        type: raw
        description: >-
          C(none), 0, 1, 5, 6 or 10. With no value, one disk gets no array, two get RAID-1, three RAID-5 and more
          RAID-6. An existing array keeps its level.
      mirror_data_filesystem:
        type: raw
        description: C(xfs), C(ext4) or C(ext3).
      mirror_data_stripe_unit:
        type: raw
        description: The chunk size of a hardware RAID volume, or of a new md array, such as C(256K).
      mirror_data_stripe_width:
        type: raw
        description: The number of data disks in a hardware RAID volume.
      mirror_data_journal:
        type: raw
        description: A device for the external journal of a new ext3 or ext4 filesystem.
      mirror_data_cache_ready:
        type: raw
        description: Whether to prepare a new volume for a block cache that is added later.
      mirror_data_options:
        type: raw
        description: Further mount options, which apply from the next mount.
      mirror_volumes:
        type: raw
        description: >-
          A tree on several volumes. Each entry has C(path) and C(disks), and may have C(spares), C(raid),
          C(filesystem), C(stripe_unit), C(stripe_width), C(journal), C(cache_ready) and C(options), which mean what
          the C(mirror_data_) variables do.
      mirror_cache_disks:
        type: raw
        description: Fast devices to cache the tree on. Several are striped.
      mirror_cache_mode:
        type: raw
        description: >-
          C(block) for bcache, C(nfs) for FS-Cache, or C(http) for Apache's mod_cache_disk. With none, C(block) for
          local disks, C(nfs) over NFS and C(http) on edges.
      mirror_wipe:
        type: raw
        description: Consent tokens, as a refusal printed them. Each allows one wipe of one disk.
      mirror_adopt:
        type: raw
        description: UUIDs of other people's filesystems or arrays to mount and publish as they are.
      mirror_open_files:
        type: raw
        description: The descriptor limit of each process. With none, all that the host allows.
      mirror_sendfile:
        type: raw
        description: Whether files are sent with sendfile. Without it a download costs more memory.
      mirror_slow_storage:
        type: raw
        description: >-
          Whether to size the web server for reads that wait. By default, if the tree is on NFS or on spindles.
          Set it to false for a virtual disk that is flash but does not say so.
      mirror_listing_header:
        type: raw
        description: Plain text above each directory listing. With none, the host name.
      mirror_listing_footer:
        type: raw
        description: Plain text below each directory listing.
      mirror_immutable_patterns:
        type: raw
        description: >-
          URL paths of files that never change under one name. C(*) matches slashes too. Clients revalidate all other
          files.
      mirror_immutable_days:
        type: raw
        description: How long clients and proxies may keep such a file.
      mirror_log_days:
        type: raw
        description: How many daily logs to keep.
      mirror_storage_address:
        type: raw
        description: This host's address on the storage LAN. With none, C(ansible_host), if that is a private address.
      mirror_storage_mtu:
        type: raw
        description: The MTU of the storage LAN, such as 9000. With none, it is left as it is.
      mirror_backend:
        type: raw
        description: >-
          The inventory name of the host whose tree this one mounts. It is needed only if there are several.
      mirror_nfs_version:
        type: raw
        description: C(4.2) or C(3).
      mirror_origin:
        type: raw
        description: The URL behind an edge, or several of the same mirror. With none, the inventory's serving hosts.
      mirror_cache_size:
        type: raw
        description: The size of the cache on an edge that has no cache disk. With none, a quarter of its system disk.
      mirror_firewall:
        type: raw
        description: Whether to close every port but SSH and the protocols. The firewall role has its limits.
      mirror_hotlink:
        type: raw
        description: Whether to cut off sites whose links pull too much of a file. The hotlink role has the threshold.
      mirror_hotlink_replacement:
        type: raw
        description: The URL path of a file in the tree, to which a hot-link is redirected. With none, it gets a 403.
      mirror_offload:
        type: raw
        description: >-
          A list of C({path, backend, root}), for downloads that an application authorises. They are its URL prefix,
          its own URL, and the folder that it may send from.
      mirror_monitoring:
        type: raw
        description: Whether to run the node exporter, with the mirror's own metrics.
