---
all:
  vars:
    id: /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_
    mirror_volumes:
      - path: /srv/mirror/
        disks: "{{ id }}a1, {{ id }}a2, /dev/disk/by-id/wwn-0x5000c500aa193a5a, ata-QEMU_HARDDISK_ata4"
        filesystem: EXT4
        stripe_unit: 64K
      - path: /srv/mirror/raid0
        disks: "{{ id }}b1-4k {{ id }}b2-4k"
        raid: 0
        filesystem: ext4
        cache_ready: "yes"
      - path: /srv/mirror/raid1
        disks: ["{{ id }}c1", virtio-virtio2]
        filesystem: ext3
        journal: "{{ id }}j1"
      - path: /srv/mirror/raid10
        disks: ["{{ id }}e1", "{{ id }}e2", "{{ id }}e3", "{{ id }}e4-4k"]
        raid: RAID-10
        filesystem: ext4
      - path: /srv/mirror/hardware
        disks: "{{ id }}h1"
        stripe_unit: 256K
        stripe_width: 4
        options: logbsize=256k
    mirror_cache_disks: [nvme-QEMU_NVMe_Ctrl_nvme1, nvme-QEMU_NVMe_Ctrl_nvme2-4k]
    mirror_cache_mode: http
    raid_scrub_schedule: Sat 03:00
