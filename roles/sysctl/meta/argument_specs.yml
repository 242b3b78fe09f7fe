---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
argument_specs:
  main:
    short_description: Tune the kernel for many slow downloads
    description: Owns C(/etc/sysctl.d/90-mirror.conf), and sets the I/O scheduler
      and read-ahead of the devices that hold the tree. It never lowers a ceiling.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.sysctl
            sysctl_downloads: 50k
            sysctl_overrides:
              vm.swappiness: 1
    options:
      sysctl_downloads:
        description:
          - How many concurrent downloads to size for. With none, 4,000 for each GiB
            of RAM, up to 100,000.
          - 'Kind: count, 1 to 2,000,000.'
          - It is C(mirror_downloads) unless you set it. It holds for this role, and
            for the whole site unless that has a value.
        type: raw
      sysctl_root:
        description:
          - The served tree, which is the URL root.
          - 'Kind: absolute path.'
          - It is C(mirror_root) unless you set it. It then holds for the whole site.
        type: str
        default: /srv/mirror
      sysctl_overrides:
        description:
          - Kernel keys and their values, over the planned ones. An empty value leaves
            a key alone.
          - 'Kind: mapping.'
        type: raw
        default: {}
      sysctl_io_scheduler:
        description:
          - The I/O scheduler of the disks under the tree. With no value, C(mq-deadline)
            for spindles and C(none) for flash.
          - 'Kind: one of none, mq-deadline, bfq, kyber.'
        type: str
      sysctl_read_ahead:
        description:
          - How far to read ahead, such as C(4M). With none, 1 MiB, or on an array
            4 MiB in whole stripes, as the RAM allows.
          - 'Kind: size, in whole 4 KiB.'
        type: raw
      mirror_name:
        description: 'Site variable. The public host name. With none, the host''s
          FQDN. Kind: host name.'
        type: str
      mirror_root:
        description: 'Site variable. The served tree, which is the URL root. Kind:
          absolute path.'
        type: str
        default: /srv/mirror
      mirror_web_server:
        description: 'Site variable. The web server. An edge that is given one with
          no cache uses one that has. Kind: one of apache, lighttpd, nginx.'
        type: str
        default: lighttpd
      mirror_downloads:
        description: 'Site variable. How many concurrent downloads to size for. With
          none, 4,000 for each GiB of RAM, up to 100,000. Kind: count, 1 to 2,000,000.'
        type: raw
      mirror_protocols:
        description: 'Site variable. Any of C(http), C(https), C(rsync) and C(ftp).
          C(https) needs a certificate; see the tls role. Kind: list of protocols.'
        type: raw
        default:
          - http
      mirror_http_port:
        description: 'Site variable. The port for HTTP, on IPv4 and IPv6. Kind: port.'
        type: raw
        default: 80
      mirror_https_port:
        description: 'Site variable. The port for HTTPS. Kind: port.'
        type: raw
        default: 443
      mirror_rsync_port:
        description: 'Site variable. The port for rsync. Kind: port.'
        type: raw
        default: 873
      mirror_ftp_port:
        description: 'Site variable. The port for FTP. Kind: port.'
        type: raw
        default: 21
      mirror_repositories:
        description: 'Site variable. What to sync. Each entry needs a C(name), and
          most an C(upstream). Kind: list of entries.'
        type: raw
        default: []
      mirror_allow_restart:
        description: 'Site variable. Whether a run may cut downloads to apply a change
          that needs a restart. Kind: true or false.'
        type: raw
        default: false
      mirror_allow_debian_relatives:
        description: 'Site variable. Whether to try other Debian releases, and Debian''s
          relatives. None is tested. Kind: true or false.'
        type: raw
        default: false
      mirror_data_disks:
        description: 'Site variable. The volume''s devices. Kind: list of disks.'
        type: list
        elements: str
      mirror_data_spares:
        description: 'Site variable. Hot spares for the array. Kind: list of disks.'
        type: list
        elements: str
      mirror_data_raid:
        description: 'Site variable. The RAID level. With no value, one disk gets
          no array, two get RAID-1, three RAID-5 and more RAID-6. An existing array
          keeps its level. Kind: none, 0, 1, 5, 6 or 10.'
        type: str
      mirror_data_filesystem:
        description: 'Site variable. The filesystem of a new volume. Kind: one of
          xfs, ext4, ext3.'
        type: str
        default: xfs
      mirror_data_stripe_unit:
        description: 'Site variable. The chunk size of a hardware RAID volume, or
          of a new md array, such as C(256K). Kind: size, in whole 4 KiB.'
        type: raw
      mirror_data_stripe_width:
        description: 'Site variable. The number of data disks in a hardware RAID volume.
          Kind: count, 1 to 256.'
        type: raw
      mirror_data_journal:
        description: 'Site variable. A device for the external journal of a new ext3
          or ext4 filesystem. Kind: disk.'
        type: str
      mirror_data_cache_ready:
        description: 'Site variable. Whether to prepare a new volume for a block cache
          that is added later. Kind: true or false.'
        type: raw
        default: false
      mirror_data_options:
        description: 'Site variable. Further mount options, which apply from the next
          mount. Kind: list of mount options.'
        type: list
        elements: str
      mirror_volumes:
        description: 'Site variable. A tree on several volumes. The C(mirror_data_)
          variables are a short way to write one. Kind: list of entries.'
        type: raw
        default: []
      mirror_required_mounts:
        description: 'Site variable. Mount points of the tree that you mount by other
          means, such as ZFS datasets. While one is absent, the tree is not served,
          exported or synced. Kind: list of mount points.'
        type: list
        elements: str
      mirror_disk_health:
        description: 'Site variable. Whether the disks'' SMART data is watched, and
          their self-tests run. Kind: true or false.'
        type: raw
        default: true
      mirror_cache_disks:
        description: 'Site variable. Fast devices to cache the tree on. Several are
          striped. Kind: list of disks.'
        type: list
        elements: str
      mirror_cache_mode:
        description: 'Site variable. C(block) for bcache, C(nfs) for FS-Cache, or
          C(http) for Apache''s mod_cache_disk. With none, C(block) for local disks,
          C(nfs) over NFS and C(http) on edges. Kind: one of block, nfs, http.'
        type: str
      mirror_wipe:
        description: 'Site variable. Consent tokens, as a refusal printed them. Each
          allows one wipe of one disk. Kind: list of tokens.'
        type: list
        elements: str
      mirror_adopt:
        description: 'Site variable. UUIDs of other people''s filesystems or arrays
          to mount and publish as they are. Kind: list of UUIDs.'
        type: list
        elements: str
      mirror_open_files:
        description: 'Site variable. The descriptor limit of each process. With none,
          all that the host allows. Kind: count, 4,096 to 1,048,576, or unlimited.'
        type: raw
      mirror_sendfile:
        description: 'Site variable. Whether files are sent with sendfile. Without
          it a download costs more memory. Kind: true or false.'
        type: raw
        default: true
      mirror_slow_storage:
        description: 'Site variable. Whether to size the web server for reads that
          wait. By default, if the tree is on NFS or on spindles. Set it to false
          for a virtual disk that is flash but does not say so. Kind: true or false.'
        type: raw
      mirror_listing_header:
        description: 'Site variable. Plain text above each page. With no C(mirror_title),
          it is the title. Kind: text.'
        type: str
      mirror_listing_footer:
        description: 'Site variable. Plain text below each page. Kind: text.'
        type: str
      mirror_title:
        description: 'Site variable. The heading of every page. With none, the host
          name. Kind: line of text.'
        type: str
      mirror_logo:
        description: 'Site variable. The URL path of an image in the tree, such as
          C(/logo.svg). Kind: path of a URL.'
        type: str
      mirror_contact:
        description: 'Site variable. Whom visitors can write to. A mail address or
          URL in it becomes a link. Kind: line of text.'
        type: str
      mirror_sponsor:
        description: 'Site variable. Plain text at the foot of every page, with links
          as above. Kind: text.'
        type: str
      mirror_notice:
        description: 'Site variable. Plain text in a box at the top of every page,
          the same way. Kind: text.'
        type: str
      mirror_page_template:
        description: 'Site variable. The frame of every page and listing, in place
          of ours. It has C($content) where the page goes. Kind: HTML.'
        type: str
      mirror_robots:
        description: 'Site variable. The text of C(robots.txt). With none, crawlers
          are kept out of every directory. Kind: text.'
        type: str
      mirror_always_list:
        description: 'Site variable. Whether a directory is listed although it has
          an C(index.html). Kind: true or false.'
        type: raw
        default: false
      mirror_redirects:
        description: 'Site variable. Paths that have moved, each with C(from) and
          C(to). Kind: list of entries.'
        type: raw
        default: []
      mirror_headers:
        description: 'Site variable. Headers to add to every answer. Kind: mapping.'
        type: raw
        default: {}
      mirror_load_balancers:
        description: 'Site variable. The addresses of proxies in front of this host.
          Only their C(X-Forwarded-For) is believed. Kind: list of addresses and networks.'
        type: list
        elements: str
      mirror_file_connections:
        description: 'Site variable. How many downloads one large file may have, over
          all clients. With none, any number, or 100 if it has a rate. Kind: count,
          1 to 65,535.'
        type: raw
      mirror_file_rate:
        description: 'Site variable. The speed of all downloads of one large file
          together. Kind: rate with its unit.'
        type: raw
      mirror_large_file:
        description: 'Site variable. The size from which those two count. An index
          is never limited. Kind: size with its unit.'
        type: raw
        default: 200M
      mirror_listings_per_minute:
        description: 'Site variable. How many listings one address may fetch in a
          minute, after its first ten. With none, any number. Kind: count, 1 to 60,000.'
        type: raw
      mirror_user_agents:
        description: 'Site variable. Programs to refuse or to slow. The first that
          fits counts. Kind: list of entries.'
        type: raw
        default: []
      mirror_unlimited:
        description: 'Site variable. Networks that none of the limits on files, listings
          and programs touch. Kind: list of addresses and networks.'
        type: list
        elements: str
      mirror_immutable_patterns:
        description: 'Site variable. URL paths of files that never change under one
          name. C(*) matches slashes too. Clients revalidate all other files. Kind:
          list of patterns.'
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
      mirror_immutable_days:
        description: 'Site variable. How long clients and proxies may keep such a
          file. Kind: count, 1 to 3,650.'
        type: raw
        default: 365
      mirror_log_days:
        description: 'Site variable. For how many days logs are kept. Kind: count,
          1 to 3,650.'
        type: raw
        default: 14
      mirror_log_size:
        description: 'Site variable. The most that the web server''s logs may take.
          The oldest are deleted first. With none, a tenth of their disk. Kind: size
          with its unit.'
        type: raw
      mirror_storage_address:
        description: 'Site variable. This host''s address on the storage LAN. With
          none, C(ansible_host), if that is a private address. Kind: IP address.'
        type: str
      mirror_storage_mtu:
        description: 'Site variable. The MTU of the storage LAN, such as 9000. With
          none, it is left as it is. Kind: count, 1,280 to 65,535.'
        type: raw
      mirror_backend:
        description: 'Site variable. The inventory name of the host whose tree this
          one mounts. It is needed only if there are several. Kind: line of text.'
        type: str
      mirror_nfs_version:
        description: 'Site variable. The version of NFS. Kind: 4.2 or 3.'
        type: str
        default: '4.2'
      mirror_origin:
        description: 'Site variable. The URL behind an edge, or several of the same
          mirror. With none, the inventory''s serving hosts. Kind: list of URLs.'
        type: list
        elements: str
      mirror_cache_size:
        description: 'Site variable. The size of the cache on an edge that has no
          cache disk. With none, a quarter of its system disk. Kind: size with its
          unit.'
        type: raw
      mirror_firewall:
        description: 'Site variable. Whether to close every port but SSH and the protocols.
          The firewall role has its limits. Kind: true or false.'
        type: raw
        default: false
      mirror_hotlink:
        description: 'Site variable. Whether to cut off sites whose links pull too
          much of a file. The hotlink role has the threshold. Kind: true or false.'
        type: raw
        default: false
      mirror_hotlink_replacement:
        description: 'Site variable. The URL path of a file in the tree, to which
          a hot-link is redirected. With none, it gets a 403. Kind: path of a URL.'
        type: str
      mirror_offload:
        description: 'Site variable. Applications that authorise downloads, which
          the web server then sends. Kind: list of entries.'
        type: raw
        default: []
      mirror_monitoring:
        description: 'Site variable. Whether to run the node exporter, with the mirror''s
          own metrics. Kind: true or false.'
        type: raw
        default: true
      mirror_security_updates:
        description: 'Site variable. Whether Debian''s updates install themselves,
          with unattended-upgrades and needrestart. It never reboots. Kind: true or
          false.'
        type: raw
        default: false
      mirror_notify:
        description: 'Site variable. Where to tell of trouble, and of its end, such
          as C(mailtos://...) or C(matrixs://...). Keep them in a vault. Kind: list
          of Apprise URLs.'
        type: raw
        default: []
      mirror_other_variables:
        description: 'Site variable. Variables of other roles whose names start as
          ours do, such as C(apache_vhosts) or C(firewall_allowed_*). C(site) says
          nothing of them. Kind: list of names.'
        type: list
        elements: str
