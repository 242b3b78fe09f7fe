---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Build, adopt, mend and watch a mirror's md arrays
    description: Creates an array for each volume of several disks, starts one that
      is stopped, and adds any new disk that is named as a replacement or a spare.
      mdadm monitors the arrays, and a timer scrubs them.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.raid
            raid_volumes:
              - {path: /srv/mirror, disks: [sdb, sdc, sdd], spares: [sde]}
            raid_scrub_schedule: Sun 02:00
    options:
      raid_volumes:
        description:
          - A tree on several volumes. The C(mirror_data_) variables are a short way
            to write one.
          - 'Kind: list of entries.'
          - It is C(mirror_volumes) unless you set it. It then holds for the whole
            site.
        type: raw
        default: []
        options:
          path:
            description:
              - Where it is mounted. With none, at the root of the tree.
              - 'Kind: absolute path.'
            type: str
          disks:
            description:
              - The volume's devices.
              - 'Kind: list of disks.'
            type: list
            elements: str
          spares:
            description:
              - Hot spares for the array.
              - 'Kind: list of disks.'
            type: list
            elements: str
          raid:
            description:
              - The RAID level. With no value, one disk gets no array, two get RAID-1,
                three RAID-5 and more RAID-6. An existing array keeps its level.
              - 'Kind: none, 0, 1, 5, 6 or 10.'
            type: str
          filesystem:
            description:
              - The filesystem of a new volume.
              - 'Kind: one of xfs, ext4, ext3.'
            type: str
            default: xfs
          stripe_unit:
            description:
              - The chunk size of a hardware RAID volume, or of a new md array, such
                as C(256K).
              - 'Kind: size, in whole 4 KiB.'
            type: raw
          stripe_width:
            description:
              - The number of data disks in a hardware RAID volume.
              - 'Kind: count, 1 to 256.'
            type: raw
          journal:
            description:
              - A device for the external journal of a new ext3 or ext4 filesystem.
              - 'Kind: disk.'
            type: str
          cache_ready:
            description:
              - Whether to prepare a new volume for a block cache that is added later.
              - 'Kind: true or false.'
            type: raw
            default: false
          options:
            description:
              - Further mount options, which apply from the next mount.
              - 'Kind: list of mount options.'
            type: list
            elements: str
      raid_wipe:
        description:
          - Consent tokens, as a refusal printed them. Each allows one wipe of one
            disk.
          - 'Kind: list of tokens.'
          - It is C(mirror_wipe) unless you set it. It then holds for this role alone.
        type: list
        elements: str
      raid_adopt:
        description:
          - UUIDs of other people's filesystems or arrays to mount and publish as
            they are.
          - 'Kind: list of UUIDs.'
          - It is C(mirror_adopt) unless you set it. It then holds for this role alone.
        type: list
        elements: str
      raid_scrub_schedule:
        description:
          - When a scrub starts, as a systemd calendar expression.
          - 'Kind: systemd calendar.'
        type: str
        default: Sun *-*-01..07 01:00
      raid_mail:
        description:
          - Who is mailed about a failure, if the host can send mail. It is logged
            in the journal too.
          - 'Kind: mail address.'
        type: str
        default: root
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
