---
argument_specs:
  main:
    short_description: Serve a mirror with lighttpd
    description:
      - >-
        Runs sandboxed instances of Debian's lighttpd behind one socket, as C(mirror-lighttpd.service). It takes over
        from the apache role.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.lighttpd
            lighttpd_root: /srv/files
            lighttpd_downloads: 20k
    options:
      lighttpd_host_name: {type: raw, description: As C(mirror_name).}
      lighttpd_root: {type: raw, description: As C(mirror_root).}
      lighttpd_protocols: {type: raw, description: As C(mirror_protocols).}
      lighttpd_http_port: {type: raw, description: As C(mirror_http_port).}
      lighttpd_https_port: {type: raw, description: As C(mirror_https_port).}
      lighttpd_downloads: {type: raw, description: As C(mirror_downloads).}
      lighttpd_open_files: {type: raw, description: As C(mirror_open_files).}
      lighttpd_sendfile: {type: raw, description: As C(mirror_sendfile).}
      lighttpd_slow_storage: {type: raw, description: As C(mirror_slow_storage).}
      lighttpd_listing_header: {type: raw, description: As C(mirror_listing_header).}
      lighttpd_listing_footer: {type: raw, description: As C(mirror_listing_footer).}
      lighttpd_immutable_patterns: {type: raw, description: As C(mirror_immutable_patterns).}
      lighttpd_immutable_days: {type: raw, description: As C(mirror_immutable_days).}
      lighttpd_log_days: {type: raw, description: As C(mirror_log_days).}
      lighttpd_allow_restart: {type: raw, description: As C(mirror_allow_restart).}
      lighttpd_processes:
        type: raw
        description: How many instances to run. With none, enough for the descriptors, and one for each core up to 16.
      lighttpd_hotlink: {type: raw, description: As C(mirror_hotlink).}
      lighttpd_hotlink_replacement: {type: raw, description: As C(mirror_hotlink_replacement).}
      lighttpd_offload: {type: raw, description: As C(mirror_offload).}
