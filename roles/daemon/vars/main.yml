---
__daemon_units:
  - path: "{{ __mirror_plan.root }}"
    directory: true
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}.socket
    content: "{{ lookup('ansible.builtin.template', 'daemon.socket.j2') }}"
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}@.service
    content: "{{ lookup('ansible.builtin.template', 'daemon.service.j2') }}"
  - path: /etc/mirror/{{ __mirror_plan.role }}.logrotate
    content: "{{ lookup('ansible.builtin.template', 'daemon-logrotate.j2') }}"
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}-logs.service
    content: "{{ lookup('ansible.builtin.template', 'daemon-logs.service.j2') }}"
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}-logs.timer
    content: "{{ lookup('ansible.builtin.template', 'daemon-logs.timer.j2') }}"
# Not in the web server's directory, where that server may write.
__daemon_logs:
  - path: "{{ __mirror_plan.logs }}"
    directory: true
    group: adm
    mode: "2750"
  - path: "{{ __mirror_plan.logs }}/{{ __mirror_plan.role }}.log"
    group: adm
    mode: "0640"
