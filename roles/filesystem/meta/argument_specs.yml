---
argument_specs:
  main:
    short_description: Make, mount and grow a mirror's filesystems
    description:
      - >-
        Makes each filesystem aligned to its stripes, mounts it by UUID with C(noatime), and grows it when its device
        has grown.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.filesystem
            filesystem_volumes:
              - {path: /srv/mirror, disks: [sdb], filesystem: ext4}
    options:
      filesystem_volumes: {type: raw, description: As C(mirror_volumes).}
      filesystem_wipe: {type: raw, description: As C(mirror_wipe).}
      filesystem_adopt: {type: raw, description: As C(mirror_adopt).}
