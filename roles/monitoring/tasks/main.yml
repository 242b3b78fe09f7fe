---
- name: Plan the monitoring
  mirrorsmith.node.plan:
    role: monitoring
    packages: "{{ __monitoring_packages }}"
  register: __monitoring

- name: Export the metrics
  ansible.builtin.import_tasks: install.yml
  when: __monitoring.plan.metrics is not none

- name: Remove the monitoring
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: remove
  vars:
    __mirror_removed_units: ["mirror-metrics.*", mirror-node-exporter.service]
    __mirror_removed_paths:
      - /etc/mirror/metrics.json
      - /var/lib/mirror/logs/metrics
      - "{{ __monitoring_textfiles }}/mirror.prom"
      - "{{ __monitoring_output }}"
  when:
    - __monitoring.plan.metrics is none
    - __monitoring.plan.needed

- name: Stop and disable the services that are not needed
  ansible.builtin.systemd_service:
    name: "{{ __monitoring_unit }}"
    state: stopped
    enabled: false
  loop: "{{ __monitoring.plan.to_disable }}"
  loop_control:
    loop_var: __monitoring_unit
