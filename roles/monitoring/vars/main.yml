---
__monitoring_packages: [prometheus-node-exporter, iproute2]
__monitoring_unneeded_packages: "{{ [] if __monitoring.plan.metrics.listen else ['prometheus-node-exporter'] }}"
__monitoring_textfiles: /var/lib/prometheus/node-exporter
__monitoring_output: /var/lib/mirror/metrics
__monitoring_files:
  - path: "{{ __monitoring_textfiles }}"
    directory: true
  - path: /etc/systemd/system/mirror-node-exporter.service
    content: "{{ lookup('ansible.builtin.template', 'node-exporter.service.j2') }}"
    present: "{{ __mirror_plan.listen != '' }}"
