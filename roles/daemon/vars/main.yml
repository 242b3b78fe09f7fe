---
__daemon_units:
  - path: "{{ __mirror_plan.root }}"
    directory: true
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}.socket
    content: "{{ lookup('ansible.builtin.template', 'daemon.socket.j2') }}"
  - path: /etc/systemd/system/mirror-{{ __mirror_plan.role }}@.service
    content: "{{ lookup('ansible.builtin.template', 'daemon.service.j2') }}"
