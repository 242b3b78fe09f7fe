---
- name: Keep the table from the access log
  ansible.builtin.import_role:
    name: mirrorsmith.node.log_reader
  vars:
    __log_reader_name: hotlink
    __log_reader_plan: "{{ __hotlink.plan }}"
    __log_reader_output: "{{ __hotlink.plan.table | dirname }}"
    __log_reader_files: []
