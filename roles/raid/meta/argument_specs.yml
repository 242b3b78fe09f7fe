---
argument_specs:
  main:
    short_description: Build, adopt, mend and watch a mirror's md arrays
    description:
      - >-
        Creates an array for each volume of several disks, starts one that is stopped, and adds any new disk that is
        named as a replacement or a spare. mdadm monitors the arrays, and a timer scrubs them.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.raid
            raid_volumes:
              - {path: /srv/mirror, disks: [sdb, sdc, sdd], spares: [sde]}
            raid_scrub_schedule: Sun 02:00
    options:
      raid_volumes: {type: raw, description: As C(mirror_volumes).}
      raid_wipe: {type: raw, description: As C(mirror_wipe).}
      raid_adopt: {type: raw, description: As C(mirror_adopt).}
      raid_scrub_schedule:
        type: raw
        description: When a scrub starts, as a systemd calendar expression.
      raid_mail:
        type: raw
        description: Who is mailed about a failure, if the host can send mail. It is logged in the journal too.
