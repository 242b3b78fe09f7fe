---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Provide the web server's certificate
    description: 'Puts your certificate where lighttpd or Apache reads it, and reloads
      the server when it changes. Run it before the web server''s role, with C(https)
      in C(mirror_protocols). For ACME, import it once more after that role, with
      C(tasks_from: acme).'
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.tls
            tls_certificate: /etc/ssl/mirror/fullchain.pem
            tls_key: /etc/ssl/mirror/key.pem
    options:
      tls_host_name:
        description:
          - The public host name. With none, the host's FQDN.
          - 'Kind: host name.'
          - It is C(mirror_name) unless you set it. It holds for this role, and for
            the whole site unless that has a value.
        type: str
      tls_other_names:
        description:
          - More host names for the certificate.
          - 'Kind: list of host names.'
        type: list
        elements: str
      tls_certificate:
        description:
          - Your certificate, with its chain.
          - 'Kind: path on the node, or PEM text.'
        type: str
      tls_key:
        description:
          - The certificate's private key. Keep PEM text in a vault.
          - 'Kind: path on the node, or PEM text.'
        type: str
      tls_acme_email:
        description:
          - Set it to get a certificate by ACME instead. That accepts the authority's
            terms of service.
          - 'Kind: mail address.'
        type: str
      tls_acme_server:
        description:
          - The URL of an ACME directory. With none, certbot's default, which is Let's
            Encrypt.
          - 'Kind: URL.'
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
