---
- name: Run the real playbook
  ansible.builtin.import_playbook: mirrorsmith.node.site
