---
__ftp_packages: [vsftpd, logrotate]
__ftp_files:
  - path: /var/lib/mirror/empty
    directory: true
  - path: /etc/mirror/vsftpd.conf
    content: "{{ lookup('ansible.builtin.template', 'vsftpd.conf.j2') }}"
