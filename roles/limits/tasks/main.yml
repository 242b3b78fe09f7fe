---
- name: Plan the limits
  mirrorsmith.node.plan:
    role: limits
  register: __limits

- name: Set the limits of logins, and of services, which ignore PAM's
  mirrorsmith.node.file_set:
    files: "{{ [__limits_pam_file] + __mirror_plan.drop_ins | map('combine', __limits_drop_in) }}"
  vars:
    __mirror_plan: "{{ __limits.plan }}"
