---
- name: Plan the limits
  mirrorsmith.node.plan:
    role: limits
  register: __limits

- name: Set the limits of logins
  mirrorsmith.node.file_set:
    files:
      - path: /etc/security/limits.d/90-mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'pam.conf.j2') }}"
  vars:
    plan: "{{ __limits.plan }}"

- name: Set the limits of services, which ignore PAM's
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/{{ item }}.d/90-mirror-limits.conf
        content: "{{ lookup('ansible.builtin.template', 'systemd.conf.j2') }}"
  vars:
    plan: "{{ __limits.plan }}"
  loop: "{{ __limits.plan.units }}"
