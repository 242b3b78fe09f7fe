---
argument_specs:
  main:
    short_description: Cache a mirror's hot files on a fast disk
    description:
      - >-
        In C(block) mode, bcache goes under each volume, so this role runs after raid and before filesystem. In
        C(http) mode, the disk gets a filesystem and a cleaner for Apache's mod_cache_disk. In C(nfs) mode, it gets
        a filesystem and cachefilesd, for the mount that nfs_client makes.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.cache_disk
            cache_disk_volumes:
              - {path: /srv/mirror, disks: [sdb]}
            cache_disk_disks: [nvme0n1]
    options:
      cache_disk_volumes: {type: raw, description: As C(mirror_volumes).}
      cache_disk_wipe: {type: raw, description: As C(mirror_wipe).}
      cache_disk_adopt: {type: raw, description: As C(mirror_adopt).}
      cache_disk_disks: {type: raw, description: As C(mirror_cache_disks).}
      cache_disk_mode: {type: raw, description: As C(mirror_cache_mode).}
      cache_disk_web_server: {type: raw, description: As C(mirror_web_server).}
      cache_disk_fill_percent:
        type: raw
        description: How much of an C(http) or C(nfs) cache's bytes and inodes the cleaner leaves in use.
      cache_disk_size: {type: raw, description: As C(mirror_cache_size).}
