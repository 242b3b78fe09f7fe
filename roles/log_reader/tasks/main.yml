---
- name: Make the user that reads the logs
  ansible.builtin.user:
    name: "{{ __log_reader_user }}"
    system: true
    home: /nonexistent
    create_home: false
    shell: /usr/sbin/nologin

- name: Write mirrorctl, the reader's settings and its units
  mirrorsmith.node.file_set:
    files: "{{ __log_reader_own_files + __log_reader_files }}"
    program: "{{ __mirror_program }}"
  vars:
    __mirror_plan: "{{ __log_reader_plan }}"
  register: __log_reader_written

- name: Run them
  mirrorsmith.node.units:
    running: "{{ __log_reader_plan.units }}"
    wanted_by: "{{ __log_reader_plan.wanted_by }}"
  when: not (ansible_check_mode and __log_reader_written is changed)
