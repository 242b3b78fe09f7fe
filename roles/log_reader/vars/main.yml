---
__log_reader_user: mirror-logs
__log_reader_own_files:
  - "{{ __mirror_command }}"
  - path: "{{ __log_reader_output }}"
    directory: true
    owner: "{{ __log_reader_user }}"
  - path: /etc/mirror/{{ __log_reader_name }}.json
    content: "{{ __mirror_plan.config | to_nice_json }}\n"
  - path: /etc/systemd/system/mirror-{{ __log_reader_name }}.service
    content: "{{ lookup('ansible.builtin.template', 'reader.service.j2') }}"
  - path: /etc/systemd/system/mirror-{{ __log_reader_name }}.timer
    content: "{{ lookup('ansible.builtin.template', 'reader.timer.j2') }}"
