---
- name: Install the node exporter
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __monitoring.missing_packages | difference(__monitoring_unneeded_packages) }}"

- name: Run it, with the mirror's own metrics
  ansible.builtin.import_role:
    name: mirrorsmith.node.log_reader
  vars:
    __log_reader_name: metrics
    __log_reader_as_root: firewall
    __log_reader_plan: "{{ __monitoring.plan.metrics }}"
    __log_reader_output: "{{ __monitoring_output }}"
    __log_reader_files: "{{ __monitoring_files }}"

- name: Put those where Debian's exporter looks
  ansible.builtin.file:
    path: "{{ __monitoring_textfiles }}/mirror.prom"
    src: "{{ __monitoring_output }}/mirror.prom"
    state: link
    force: true
    follow: false
