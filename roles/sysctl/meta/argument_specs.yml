---
argument_specs:
  main:
    short_description: Tune the kernel for many slow downloads
    description:
      - >-
        Owns C(/etc/sysctl.d/90-mirror.conf), and sets the I/O scheduler and read-ahead of the devices that hold the
        tree. It never lowers a ceiling.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.sysctl
            sysctl_downloads: 50k
            sysctl_overrides:
              vm.swappiness: 1
    options:
      sysctl_downloads: {type: raw, description: As C(mirror_downloads).}
      sysctl_root: {type: raw, description: As C(mirror_root).}
      sysctl_overrides:
        type: raw
        description: Kernel keys and their values, over the planned ones. An empty value leaves a key alone.
      sysctl_io_scheduler:
        type: raw
        description: >-
          C(none), C(mq-deadline), C(bfq) or C(kyber). With no value, C(mq-deadline) for spindles and C(none) for
          flash.
      sysctl_read_ahead:
        type: raw
        description: A size such as C(4M). With none, 1 MiB rounded up to whole stripes.
