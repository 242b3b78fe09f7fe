---
__disk_health_textfiles: /var/lib/prometheus/node-exporter
__disk_health_files:
  - "{{ __mirror_command }}"
  - path: "{{ __disk_health_textfiles }}"
    directory: true
  - path: /etc/systemd/system/mirror-disks.service
    content: "{{ lookup('ansible.builtin.template', 'disks.service.j2') }}"
  - path: /etc/systemd/system/mirror-disks.timer
    content: "{{ lookup('ansible.builtin.template', 'disks.timer.j2') }}"
  - path: /etc/systemd/system/mirror-self-tests.service
    content: "{{ lookup('ansible.builtin.template', 'self-tests.service.j2') }}"
  - path: /etc/systemd/system/mirror-self-tests.timer
    content: "{{ lookup('ansible.builtin.template', 'self-tests.timer.j2') }}"
