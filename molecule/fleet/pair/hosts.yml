---
all:
  vars:
    ansible_user: root
    ansible_timeout: 120  # A busy emulated host takes over 10 s to start Python.
    mirror_name: mirror.example.org
    mirror_monitoring: false
    mirror_disk_health: false
mirror_storage:
  hosts:
    store:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-store/ssh_config'
      mirror_storage_address: 10.9.0.1
      mirror_volumes:
        - {disks: scsi-0QEMU_QEMU_HARDDISK_d1}
        - {path: /srv/mirror/images, disks: scsi-0QEMU_QEMU_HARDDISK_d2}
      mirror_repositories:
        - {name: debian, upstream: "rsync://127.0.0.1:8873/debian", schedule: manual}
mirror_frontends:
  hosts:
    front2:
      ansible_ssh_common_args: -F '{{ inventory_dir }}/../../../.lab/fleet-front2/ssh_config'
      mirror_storage_address: 10.9.0.4
      mirror_protocols: [http, rsync, ftp]
      mirror_web_server: "{{ 'nginx' if lookup('ansible.builtin.env', 'MIRROR_SERVER') == 'nginx' else 'lighttpd' }}"
