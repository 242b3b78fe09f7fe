---
- name: Plan the rsync server
  mirrorsmith.node.plan:
    role: rsyncd
    packages: "{{ __rsyncd_packages }}"
  register: __rsyncd

- name: Set up the rsync server
  ansible.builtin.import_role:
    name: mirrorsmith.node.daemon
  vars:
    __daemon_planned: "{{ __rsyncd }}"
    __daemon_files: "{{ __rsyncd_files }}"
    __daemon_command: /usr/bin/rsync --daemon --config=/etc/mirror/rsyncd.conf
    __daemon_afterwards: /usr/bin/python3 -IS /usr/local/libexec/mirror-count-sent {{ __rsyncd.plan.logs }}/sent.log
    __daemon_validate: "{{ lookup('ansible.builtin.file', 'validate-rsyncd.sh') }}"
