---
- name: Plan the watch for hot-links
  mirrorsmith.node.plan:
    role: hotlink
  register: __hotlink

- name: Keep the table of hot-links from the access log
  ansible.builtin.import_role:
    name: mirrorsmith.node.log_reader
  vars:
    __log_reader_name: hotlink
    __log_reader_plan: "{{ __hotlink.plan }}"
    __log_reader_output: "{{ __hotlink_output }}"
    __log_reader_files: []
  when: __hotlink.plan.wanted

- name: Stop watching for hot-links
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: remove
  vars:
    __mirror_removed_units: ["mirror-hotlink.*"]
    __mirror_removed_paths:
      - /etc/mirror/hotlink.json
      - /var/lib/mirror/logs/hotlink
      - "{{ __hotlink_output }}"
  when:
    - not __hotlink.plan.wanted
    - __hotlink.plan.needed
