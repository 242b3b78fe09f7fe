---
all:
  vars:
    ansible_user: root
    monitoring_interval: 1h  # Each run costs an emulated host seconds.
    ansible_timeout: 120  # A busy emulated host takes over 10 s to start Python.
    mirror_name: mirror.example.org
    mirror_protocols: [http, rsync, ftp]
    mirror_storage_mtu: 9000
    # For every host, as people write it. Only the back-end has these disks.
    mirror_data_disks: scsi-0QEMU_QEMU_HARDDISK_d1
    mirror_volumes:
      - path: /srv/mirror/images
        disks: scsi-0QEMU_QEMU_HARDDISK_d2
        filesystem: ext4
mirror_storage:
  hosts:
    store:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-store/ssh_config'
      mirror_storage_address: 10.9.0.1
mirror_sync:
  hosts:
    sync:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-sync/ssh_config'
      mirror_storage_address: 10.9.0.2
      mirror_repositories:
        - name: debian
          upstream: rsync://127.0.0.1:8873/debian
          schedule: manual
mirror_frontends:
  vars:
    mirror_cache_disks: scsi-0QEMU_QEMU_HARDDISK_ssd1
  hosts:
    front1:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-front1/ssh_config'
      mirror_storage_address: 10.9.0.3
      mirror_web_server: apache
