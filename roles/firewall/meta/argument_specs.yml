---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Close a mirror's other ports, and limit each client
    description: The rules are an nftables table of their own. New rules are undone
      unless the controller can connect through them.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.firewall
            mirror_firewall: true
            firewall_connections_per_client: 20
            firewall_exempt: [192.0.2.0/24, "2001:db8::/32"]
    options:
      firewall_wanted:
        description:
          - Whether to close every port but SSH and the protocols. The firewall role
            has its limits.
          - 'Kind: true or false.'
          - It is C(mirror_firewall) unless you set it. It then holds for the whole
            site.
        type: raw
        default: false
      firewall_ssh_ports:
        description:
          - The ports to keep open for SSH. With none, those on which sshd listens.
          - 'Kind: list of ports.'
        type: list
        elements: str
      firewall_ssh_sources:
        description:
          - The networks that may use SSH. With none, all.
          - 'Kind: list of addresses and networks.'
        type: list
        elements: str
      firewall_open_ports:
        description:
          - More ports to open to all, such as C(8080), C(8000-8099) or C(123/udp).
          - 'Kind: list of ports.'
        type: list
        elements: str
      firewall_trusted:
        description:
          - Networks that may reach every port, with no limit. The storage LAN needs
            no entry.
          - 'Kind: list of addresses and networks.'
        type: list
        elements: str
      firewall_exempt:
        description:
          - Networks with no connection limit and no quota, such as a campus behind
            one address.
          - 'Kind: list of addresses and networks.'
        type: list
        elements: str
      firewall_blocked:
        description:
          - Networks from which everything is dropped.
          - 'Kind: list of addresses and networks.'
        type: list
        elements: str
      firewall_connections_per_client:
        description:
          - How many connections a client may have open, over all protocols. With
            none, any number.
          - 'Kind: count, 0 to 100,000.'
        type: raw
      firewall_ipv6_prefix:
        description:
          - The size of the IPv6 network that counts as one client.
          - 'Kind: prefix length, 16 to 128.'
        type: raw
        default: 64
      firewall_daily_quota:
        description:
          - How much a client may fetch in a day at full speed, such as C(500G).
          - 'Kind: size with its unit.'
        type: raw
      firewall_over_quota_rate:
        description:
          - The speed of a client that is over its quota.
          - 'Kind: rate with its unit.'
        type: raw
        default: 2 Mbit
      firewall_trial:
        description:
          - How long new rules wait for the controller before the old ones come back.
          - 'Kind: time with its unit.'
        type: raw
        default: 2m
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
