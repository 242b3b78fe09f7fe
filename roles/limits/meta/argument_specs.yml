---
argument_specs:
  main:
    short_description: Set the limits on descriptors, tasks and core dumps
    description:
      - >-
        Sets them for PAM logins, and for systemd services, which ignore PAM's. The mirror's own services are always
        covered.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.limits
            limits_units: [rsync.service]
    options:
      limits_open_files: {type: raw, description: As C(mirror_open_files).}
      limits_tasks:
        type: raw
        description: The most processes and threads. With none, one for each 128 KiB of RAM.
      limits_core_dumps:
        type: raw
        description: Whether a crash may leave a core dump.
      limits_units:
        type: raw
        description: Further services to give the limits to. They take them when they next start.
      limits_logins:
        type: raw
        description: The users, and C(@groups), whose logins get the limits.
