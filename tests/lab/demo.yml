---
# The demo's inventory. The storage scenario tests the same one.
all:
  vars:
    mirror_name: mirror.example.org
    mirror_data_disks:
      - /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_d1
      - /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_d2
      - /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_d3
    mirror_data_spares:
      - /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_d4
    mirror_cache_disks:
      - /dev/disk/by-id/scsi-0QEMU_QEMU_HARDDISK_ssd1
    mirror_repositories:
      - name: debian
        upstream: rsync://127.0.0.1:8873/debian
    mirror_listing_footer: A throwaway mirror, built by mirrorsmith.node.
