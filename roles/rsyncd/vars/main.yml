---
__rsyncd_packages: [rsync, logrotate]
__rsyncd_files:
  - path: /etc/mirror/rsyncd.conf
    content: "{{ lookup('ansible.builtin.template', 'rsyncd.conf.j2') }}"
  - path: /usr/local/libexec/mirror-count-sent
    content: "{{ lookup('ansible.builtin.file', 'count_sent.py') }}\n"
  - path: "{{ __mirror_plan.logs }}/sent.log"
    group: adm
    mode: "0640"
