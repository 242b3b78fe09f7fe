---
all:
  vars:
    id: /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_
    mirror_volumes:
      - path: /srv/mirror/
        disks: "{{ id }}a1, {{ id }}a2, {{ id }}a3, {{ id }}a4"
        filesystem: EXT4
        stripe_unit: 64K
      - path: /srv/mirror/raid0
        disks: "{{ id }}b1 {{ id }}b2"
        raid: 0
        filesystem: ext4
        cache_ready: "yes"
      - path: /srv/mirror/raid1
        disks: ["{{ id }}c1", "{{ id }}c2"]
        filesystem: ext3
        journal: "{{ id }}j1"
      - path: /srv/mirror/raid10
        disks: ["{{ id }}e1", "{{ id }}e2", "{{ id }}e3", "{{ id }}e4"]
        raid: RAID-10
        filesystem: ext4
      - path: /srv/mirror/hardware
        disks: "{{ id }}h1"
        stripe_unit: 256K
        stripe_width: 4
        options: logbsize=256k
    mirror_cache_disks: ["{{ id }}ssd1", "{{ id }}ssd2"]
    mirror_cache_mode: http
    raid_scrub_schedule: Sat 03:00
