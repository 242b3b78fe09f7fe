---
- name: Plan the shaping
  mirrorsmith.node.plan:
    role: shaping
    packages: "{{ __shaping_packages }}"
  register: __shaping

- name: Shape the links
  ansible.builtin.import_tasks: install.yml
  when: __shaping.plan.wanted

- name: Remove the shaping
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: remove
  vars:
    __mirror_removed_units: ["mirror-shaping*"]
    __mirror_removed_paths:
      - /usr/local/libexec/mirror-shaping
      - /etc/mirror/shaping.nft
  when:
    - not __shaping.plan.wanted
    - __shaping.plan.needed
