---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Serve a mirror with lighttpd
    description: Runs sandboxed instances of Debian's lighttpd behind one socket,
      as C(mirror-lighttpd.service). It takes over from any other of the collection's
      web servers.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.lighttpd
            lighttpd_root: /srv/files
            lighttpd_downloads: 20k
    options:
      lighttpd_host_name:
        description:
          - The public host name. With none, the host's FQDN.
          - 'Kind: host name.'
          - It is C(mirror_name) unless you set it. It then holds for the whole site.
        type: str
      lighttpd_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      lighttpd_protocols:
        description:
          - Any of C(http), C(https), C(rsync) and C(ftp). C(https) needs a certificate;
            see the tls role.
          - 'Kind: list of protocols.'
          - It is C(mirror_protocols) unless you set it. It then holds for the whole
            site.
        type: raw
        default:
          - http
      lighttpd_http_port:
        description:
          - The port for HTTP, on IPv4 and IPv6.
          - 'Kind: port.'
          - It is C(mirror_http_port) unless you set it. It then holds for the whole
            site.
        type: raw
        default: 80
      lighttpd_https_port:
        description:
          - The port for HTTPS.
          - 'Kind: port.'
          - It is C(mirror_https_port) unless you set it. It then holds for the whole
            site.
        type: raw
        default: 443
      lighttpd_downloads:
        description:
          - How many concurrent downloads to size for. With none, 4,000 for each GiB
            of RAM, up to 100,000.
          - 'Kind: count, 1 to 2,000,000.'
          - It is C(mirror_downloads) unless you set it. It then holds for the whole
            site.
        type: raw
      lighttpd_open_files:
        description:
          - The descriptor limit of each process. With none, all that the host allows.
          - 'Kind: count, 4,096 to 1,048,576, or unlimited.'
          - It is C(mirror_open_files) unless you set it. It then holds for the whole
            site.
        type: raw
      lighttpd_sendfile:
        description:
          - Whether files are sent with sendfile. Without it a download costs more
            memory.
          - 'Kind: true or false.'
          - It is C(mirror_sendfile) unless you set it. It then holds for the whole
            site.
        type: raw
        default: true
      lighttpd_slow_storage:
        description:
          - Whether to size the web server for reads that wait. By default, if the
            tree is on NFS or on spindles. Set it to false for a virtual disk that
            is flash but does not say so.
          - 'Kind: true or false.'
          - It is C(mirror_slow_storage) unless you set it. It then holds for the
            whole site.
        type: raw
      lighttpd_listing_header:
        description:
          - Plain text above each directory listing. With none, the host name.
          - 'Kind: text.'
          - It is C(mirror_listing_header) unless you set it. It then holds for the
            whole site.
        type: str
      lighttpd_listing_footer:
        description:
          - Plain text below each directory listing.
          - 'Kind: text.'
          - It is C(mirror_listing_footer) unless you set it. It then holds for the
            whole site.
        type: str
      lighttpd_immutable_patterns:
        description:
          - URL paths of files that never change under one name. C(*) matches slashes
            too. Clients revalidate all other files.
          - 'Kind: list of patterns.'
          - It is C(mirror_immutable_patterns) unless you set it. It then holds for
            the whole site.
        type: raw
        default:
          - '*.deb'
          - '*.udeb'
          - '*.ddeb'
          - '*.dsc'
          - '*.orig.tar.*'
          - '*.debian.tar.*'
          - '*.rpm'
          - '*.drpm'
          - '*.pkg.tar.*'
          - '*/by-hash/*/*'
      lighttpd_immutable_days:
        description:
          - How long clients and proxies may keep such a file.
          - 'Kind: count, 1 to 3,650.'
          - It is C(mirror_immutable_days) unless you set it. It then holds for the
            whole site.
        type: raw
        default: 365
      lighttpd_log_days:
        description:
          - How many daily logs to keep.
          - 'Kind: count, 1 to 3,650.'
          - It is C(mirror_log_days) unless you set it. It then holds for the whole
            site.
        type: raw
        default: 14
      lighttpd_hotlink:
        description:
          - Whether to cut off sites whose links pull too much of a file. The hotlink
            role has the threshold.
          - 'Kind: true or false.'
          - It is C(mirror_hotlink) unless you set it. It then holds for the whole
            site.
        type: raw
        default: false
      lighttpd_hotlink_replacement:
        description:
          - The URL path of a file in the tree, to which a hot-link is redirected.
            With none, it gets a 403.
          - 'Kind: path of a URL.'
          - It is C(mirror_hotlink_replacement) unless you set it. It then holds for
            the whole site.
        type: str
      lighttpd_offload:
        description:
          - Applications that authorise downloads, which the web server then sends.
          - 'Kind: list of entries.'
          - It is C(mirror_offload) unless you set it. It then holds for the whole
            site.
        type: raw
        default: []
        options:
          path:
            description:
              - Requests under this path go to the application. Required.
              - 'Kind: path of a URL.'
            type: str
          backend:
            description:
              - The application's own URL. A path in it takes the place of C(path).
                Required.
              - 'Kind: URL.'
            type: str
          root:
            description:
              - The only folder that it may send from. Required.
              - 'Kind: absolute path.'
            type: str
      lighttpd_allow_restart:
        description:
          - Whether a run may cut downloads to apply a change that needs a restart.
          - 'Kind: true or false.'
          - It is C(mirror_allow_restart) unless you set it. It then holds for this
            role alone.
        type: raw
        default: false
      lighttpd_processes:
        description:
          - How many processes accept downloads. With none, it follows from the downloads,
            the cores and the storage.
          - 'Kind: count, 1 to 2,000.'
        type: raw
      lighttpd_extra_config:
        description:
          - Lines of your own for the end of lighttpd's configuration. They are validated
            with the rest.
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
