---
- name: Collect the passwords and keys
  mirrorsmith.node.plan:
    role: "{{ __mirror_secrets_of }}"
    secrets: true
  register: __mirror_secrets
  no_log: true

- name: Write them where only their users can read them
  mirrorsmith.node.file_set:
    files: "{{ __mirror_secrets.secrets }}"
  no_log: true
  diff: false
