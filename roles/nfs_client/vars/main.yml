---
__nfs_client_packages: [nfs-common]
__nfs_client_files:
  - path: /etc/nfs.conf.d/mirror-client.conf
    content: "{{ lookup('ansible.builtin.template', 'nfs.conf.j2') }}"
  - path: /etc/modprobe.d/mirror-nfs.conf
    content: "{{ lookup('ansible.builtin.template', 'modprobe.conf.j2') }}"
  - path: /etc/systemd/system/mirror-mount.service
    content: "{{ lookup('ansible.builtin.template', 'mount.service.j2') }}"
__nfs_client_rpcbind_files:
  - path: /etc/systemd/system/rpcbind.socket.d/mirror.conf
    content: "{{ __mirror_rpcbind }}"
    present: "{{ not __mirror_plan.exports_too }}"
