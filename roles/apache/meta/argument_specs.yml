---
argument_specs:
  main:
    short_description: Serve a mirror with Apache
    description:
      - >-
        Runs Debian's Apache in a sandbox, with a minimal set of modules, as C(mirror-apache.service). It takes over
        from the lighttpd role.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.apache
            apache_root: /srv/files
            apache_downloads: 20k
    options:
      apache_host_name: {type: raw, description: As C(mirror_name).}
      apache_root: {type: raw, description: As C(mirror_root).}
      apache_protocols: {type: raw, description: As C(mirror_protocols).}
      apache_http_port: {type: raw, description: As C(mirror_http_port).}
      apache_https_port: {type: raw, description: As C(mirror_https_port).}
      apache_downloads: {type: raw, description: As C(mirror_downloads).}
      apache_open_files: {type: raw, description: As C(mirror_open_files).}
      apache_sendfile: {type: raw, description: As C(mirror_sendfile).}
      apache_slow_storage: {type: raw, description: As C(mirror_slow_storage).}
      apache_listing_header: {type: raw, description: As C(mirror_listing_header).}
      apache_listing_footer: {type: raw, description: As C(mirror_listing_footer).}
      apache_immutable_patterns: {type: raw, description: As C(mirror_immutable_patterns).}
      apache_immutable_days: {type: raw, description: As C(mirror_immutable_days).}
      apache_log_days: {type: raw, description: As C(mirror_log_days).}
      apache_allow_restart: {type: raw, description: As C(mirror_allow_restart).}
      apache_processes:
        type: raw
        description: How many processes may accept at once. With none, it follows from the downloads.
      apache_mpm:
        type: raw
        description: C(event), C(worker) or C(prefork). Only C(event) holds a download without a thread.
      apache_threads:
        type: raw
        description: Threads in each process. With none, it follows from the MPM.
      apache_override_directories:
        type: raw
        description: >-
          Directories of the tree whose C(.htaccess) files may redirect, restrict and shape listings. They can never
          change a file's bytes.
      apache_cache_disks: {type: raw, description: As C(mirror_cache_disks).}
      apache_cache_mode: {type: raw, description: As C(mirror_cache_mode).}
      apache_cache_size: {type: raw, description: As C(mirror_cache_size).}
      apache_origin: {type: raw, description: As C(mirror_origin).}
      apache_fill_wait:
        type: raw
        description: >-
          On an edge, how long a request waits for another that is fetching the same file. pacman gives up after 10 s.
      apache_hotlink: {type: raw, description: As C(mirror_hotlink).}
      apache_hotlink_replacement: {type: raw, description: As C(mirror_hotlink_replacement).}
      apache_offload: {type: raw, description: As C(mirror_offload).}
