---
- name: Build a file server, with roles from Galaxy
  hosts: all
  become: true
  gather_facts: false
  vars:
    id: scsi-0QEMU_QEMU_HARDDISK_
    volumes:
      - {path: /data, disks: ["{{ id }}d1", "{{ id }}d2"], filesystem: ext4}
  pre_tasks:
    - name: Register a variable of a likely name
      ansible.builtin.ping:
      register: plan
  roles:
    - role: mirrorsmith.node.raid
      vars:
        raid_volumes: "{{ volumes }}"
    - role: mirrorsmith.node.cache_disk
      vars:
        cache_disk_volumes: "{{ volumes }}"
        cache_disk_disks: "{{ id }}ssd1"
    - role: mirrorsmith.node.filesystem
      vars:
        filesystem_volumes: "{{ volumes }}"
    - role: mirrorsmith.node.sysctl
      vars:
        sysctl_root: /data
        sysctl_overrides:
          net.ipv4.ip_local_reserved_ports: 8081,8080,9100
          net.ipv4.conf.*.log_martians: 1
          vm.dirty_ratio: "0x11"
    - role: mirrorsmith.node.network
      vars:
        network_ring_size: max
    - role: mirrorsmith.node.nfs_server
      vars:
        nfs_server_root: /data
        nfs_server_address: 10.0.2.15
        nfs_server_readers: 10.0.2.0/24
    - role: mirrorsmith.node.nfs_client
      vars:
        nfs_client_server: 10.0.2.15
        nfs_client_export: /data
        nfs_client_root: /mnt/data
