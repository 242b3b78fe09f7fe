---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Keep a mirror's repositories in step with their upstreams
    description: Installs C(mirrorctl), the queue of syncs, the push keys and the
      front page. A repository that was never synced starts at once, in the background.
      The mirror role lists the keys of an entry.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.sync
            sync_repositories:
              - name: debian
                upstream: rsync://upstream.example.org/debian
    options:
      sync_repositories:
        description:
          - What to sync. Each entry needs a C(name) and an C(upstream).
          - 'Kind: list of entries.'
          - It is C(mirror_repositories) unless you set it. It then holds for the
            whole site.
        type: raw
        default: []
        options:
          name:
            description:
              - Names the sync and the rsync module. A well-known name brings its
                preset. Required.
              - 'Kind: name.'
            type: str
          upstream:
            description:
              - C(rsync://HOST/MODULE), C(rsyncs://) for TLS, or C(ssh://USER@HOST/PATH).
                rsync's C(HOST::MODULE) and C(USER@HOST:PATH) work too. With a list,
                the next is tried when one fails, is stale or has a part held. Required.
              - 'Kind: URL, or list of URLs.'
            type: raw
          preset:
            description:
              - The project whose rules to follow. With no value, it goes by the name.
              - 'Kind: one of arch, debian, epel, fedora, ubuntu, none.'
            type: str
          path:
            description:
              - Its directory under the root. With none, the name.
              - 'Kind: relative path.'
            type: str
          description:
            description:
              - Plain text for the front page.
              - 'Kind: line of text.'
            type: str
          layout:
            description:
              - The kind of repository. Any but C(plain) has its indexes checked,
                and published last.
              - 'Kind: one of apt, pacman, plain, rpm.'
            type: str
            default: plain
          method:
            description:
              - How it is fetched.
              - 'Kind: one of ftpsync, rsync.'
            type: str
            default: rsync
          schedule:
            description:
              - An interval from the end of a run, quoted times such as C("03:30")
                or C("Sun 04:00"), or C(manual).
              - 'Kind: interval, times or manual.'
            type: raw
            default: 6h
          jitter:
            description:
              - The longest random delay. With none, a tenth of the interval up to
                C(10m), or C(5m) for fixed times.
              - 'Kind: time with its unit.'
            type: raw
          include:
            description:
              - Exceptions to C(exclude).
              - 'Kind: list of rsync patterns.'
            type: raw
            default: []
          exclude:
            description:
              - What to leave out. It is deleted here.
              - 'Kind: list of rsync patterns.'
            type: raw
            default: []
          partial:
            description:
              - Whether an apt upstream may lack indexes that its Release file lists,
                such as those of other architectures.
              - 'Kind: true or false.'
            type: raw
            default: false
          trace:
            description:
              - A file or directory that the upstream changes with each update.
              - 'Kind: relative path, or none.'
            type: str
            default: none
          max_age:
            description:
              - The age at which the content is stale. With no value, C(7d) with a
                preset, C(30d) with a layout or a trace, and else C(never).
              - 'Kind: time with its unit, or never.'
            type: raw
          bandwidth:
            description:
              - The most to fetch at, such as C(20 MiB/s) or C(200 Mbit/s). 0 means
                no limit.
              - 'Kind: rate with its unit.'
            type: raw
            default: '0'
          grace:
            description:
              - How long a file stays after the upstream has dropped it. With no value,
                C(24h), or C(0) for C(plain).
              - 'Kind: time with its unit.'
            type: raw
          max_deletions:
            description:
              - A sync that would delete more is refused.
              - 'Kind: share or count of files.'
            type: raw
            default: 20%
          keep_free:
            description:
              - The space that a sync must leave. With none, 1% of the volume.
              - 'Kind: size with its unit.'
            type: raw
          timeout:
            description:
              - How long the upstream may be silent.
              - 'Kind: time with its unit.'
            type: raw
            default: 10m
          time_limit:
            description:
              - How long one run may take. The next goes on from what was fetched.
              - 'Kind: time with its unit.'
            type: raw
            default: 24h
          password:
            description:
              - For C(rsync://USER@HOST/MODULE). Keep it in a vault. It goes to a
                private file, and into no log, diff or command.
              - 'Kind: text.'
            type: str
          ca_file:
            description:
              - The authority of an C(rsyncs://) upstream. With none, the system's.
              - 'Kind: path on the node.'
            type: str
          ssh_key:
            description:
              - A private key that C(mirror-sync) can read. With none, give the upstream
                C(/var/lib/mirror/sync/.id_ed25519.pub).
              - 'Kind: path on the node.'
            type: str
          host_key:
            description:
              - The SSH upstream's key. With none, the first one that is seen.
              - 'Kind: public key, or list of them.'
            type: raw
          push_keys:
            description:
              - Keys that may trigger a sync.
              - 'Kind: list of public keys.'
            type: raw
            default: []
      sync_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      sync_host_name:
        description:
          - The public host name. With none, the host's FQDN.
          - 'Kind: host name.'
          - It is C(mirror_name) unless you set it. It holds for this role, and for
            the whole site unless that has a value.
        type: str
      sync_parallel:
        description:
          - How many repositories may sync at once. The others wait their turn, but
            for one short sync, which may pass long ones.
          - 'Kind: count, 1 to 64.'
        type: raw
        default: 2
      sync_check_interval:
        description:
          - The time from one deep check of a repository to the next, or C(never).
          - 'Kind: time with its unit, or never.'
        type: raw
        default: 30d
      sync_check_rate:
        description:
          - How fast a deep check may read. C(0) means no limit.
          - 'Kind: rate with its unit.'
        type: raw
        default: 20 MiB/s
      sync_front_page:
        description:
          - Whether to write C(index.html) and C(mirrorz.json) at the root of the
            tree.
          - 'Kind: true or false.'
        type: raw
        default: true
      sync_page_header:
        description:
          - Plain text above each directory listing. With none, the host name.
          - 'Kind: text.'
          - It is C(mirror_listing_header) unless you set it. It then holds for this
            role alone.
        type: str
      sync_page_footer:
        description:
          - Plain text below each directory listing.
          - 'Kind: text.'
          - It is C(mirror_listing_footer) unless you set it. It then holds for this
            role alone.
        type: str
      sync_trace_fields:
        description:
          - For Debian's trace file, any of C(maintainer), C(sponsor), C(country),
            C(location) and C(throughput).
          - 'Kind: mapping.'
        type: raw
        default: {}
      sync_names:
        description:
          - For the sync playbook, the repositories to sync. With none, all.
          - 'Kind: list of names.'
        type: list
        elements: str
      sync_full:
        description:
          - For the sync playbook, whether to compare every file, whatever the trace
            says.
          - 'Kind: true or false.'
        type: raw
        default: false
      sync_accept_deletions:
        description:
          - For the sync playbook, whether to let one large deletion through. Pass
            it with C(-e).
          - 'Kind: true or false.'
        type: raw
        default: false
      sync_accept_older:
        description:
          - For the sync playbook, whether to go back to an upstream's older state.
            Pass it with C(-e).
          - 'Kind: true or false.'
        type: raw
        default: false
      sync_uid:
        description:
          - The user id of C(mirror-sync). With none, any free one, or 50873 where
            a sync host writes the tree over NFS. The back-end's value counts for
            both.
          - 'Kind: count, 100 to 2,147,483,647.'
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
