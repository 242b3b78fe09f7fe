---
__nfs_server_packages: [nfs-kernel-server]
__nfs_server_files:
  - path: "{{ __mirror_plan.root }}"
    directory: true
  - path: /etc/exports.d/mirror.exports
    content: "{{ lookup('ansible.builtin.template', 'exports.j2') }}"
  - path: /etc/nfs.conf.d/mirror-server.conf
    content: "{{ lookup('ansible.builtin.template', 'nfs.conf.j2') }}"
  - path: /etc/systemd/system/nfs-server.service.d/mirror.conf
    content: "{{ lookup('ansible.builtin.template', 'nfs-server.conf.j2') }}"
  - path: /etc/systemd/system/rpcbind.socket.d/mirror.conf
    content: "{{ __mirror_rpcbind }}"
    present: "{{ __mirror_plan.address != '' }}"
  - path: /etc/systemd/system/rpc-statd.service.d/mirror.conf
    content: "{{ lookup('ansible.builtin.template', 'statd.conf.j2') }}"
    present: "{{ not __mirror_plan.version_3 }}"
