---
- name: Plan the monitoring
  mirrorsmith.node.plan:
    role: monitoring
    packages: "{{ __monitoring_packages }}"
  register: __monitoring

- name: Export the metrics
  ansible.builtin.import_tasks: install.yml
  when: __monitoring.plan.wanted

- name: Remove the monitoring
  ansible.builtin.import_tasks: remove.yml
  when:
    - not __monitoring.plan.wanted
    - __monitoring.plan.needed

- name: Stop and disable the services that are not needed
  ansible.builtin.systemd_service:
    name: "{{ item }}"
    state: stopped
    enabled: false
  loop: "{{ __monitoring.plan.to_disable }}"
