---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: List a new server's disks, and write a first inventory
    description: Reads each host's disks, links and RAM, and proposes the blank disks
      that nothing uses. The discover playbook can also write a preseed file, for
      a machine with no system yet.
    examples: |
      - hosts: new_servers
        become: true
        roles:
          - role: mirrorsmith.node.discover
            discover_inventory: mirror.yml
    options:
      discover_inventory:
        description:
          - The file to write on the controller. One that is there is left as it is.
            Empty writes none.
          - 'Kind: path on the controller.'
        type: str
        default: discovered.yml
      discover_install_python:
        description:
          - Install Python on a host that has none, which is the only change that
            this role can make to one.
          - 'Kind: true or false.'
        type: raw
        default: false
      discover_preseed:
        description:
          - A file to write on the controller, with answers for Debian's installer.
          - 'Kind: path on the controller.'
        type: str
      discover_system_disks:
        description:
          - The two disks that the installer is to erase, as paths under C(/dev/disk/by-id).
          - 'Kind: list of disks.'
        type: list
        elements: str
      discover_ssh_key:
        description:
          - The public key that may log in as root after the installation.
          - 'Kind: public key.'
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
