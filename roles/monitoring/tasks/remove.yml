---
- name: Stop its units
  mirrorsmith.node.units:
    retire: ["mirror-metrics.*", mirror-node-exporter.service]

- name: Remove its files
  ansible.builtin.file:
    path: "{{ item }}"
    state: absent
  loop:
    - /etc/mirror/metrics.json
    - /var/lib/mirror/logs/metrics
    - "{{ __monitoring_textfiles }}/mirror.prom"
    - "{{ __monitoring_output }}"
