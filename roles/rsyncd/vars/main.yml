---
__rsyncd_packages: [rsync]
__rsyncd_files:
  - path: /etc/mirror/rsyncd.conf
    content: "{{ lookup('ansible.builtin.template', 'rsyncd.conf.j2') }}"
