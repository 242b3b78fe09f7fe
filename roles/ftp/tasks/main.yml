---
- name: Plan the FTP server
  mirrorsmith.node.plan:
    role: ftp
    packages: "{{ __ftp_packages }}"
  register: __ftp

- name: Set up the FTP server
  ansible.builtin.import_role:
    name: mirrorsmith.node.daemon
  vars:
    __daemon_planned: "{{ __ftp }}"
    __daemon_files: "{{ __ftp_files }}"
    __daemon_command: /usr/sbin/vsftpd /etc/mirror/vsftpd.conf
    __daemon_validate: "{{ lookup('ansible.builtin.file', 'validate-ftp.sh') }}"
