---
__limits_pam_file:
  path: "{{ __mirror_plan.file }}"
  content: "{{ lookup('ansible.builtin.template', 'pam.conf.j2') }}"
__limits_drop_in:
  content: "{{ lookup('ansible.builtin.template', 'systemd.conf.j2') }}"
