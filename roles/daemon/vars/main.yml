---
__daemon_units:
  - path: "{{ plan.root }}"
    directory: true
  - path: /etc/systemd/system/mirror-{{ plan.role }}.socket
    content: "{{ lookup('ansible.builtin.template', 'daemon.socket.j2') }}"
  - path: /etc/systemd/system/mirror-{{ plan.role }}@.service
    content: "{{ lookup('ansible.builtin.template', 'daemon.service.j2') }}"
