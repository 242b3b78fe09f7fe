---
- name: Plan the filesystems
  mirrorsmith.node.plan:
    role: filesystem
    packages: "{{ __filesystem_packages.values() | flatten | unique }}"
  register: __filesystem

- name: Set up the volumes
  when: __filesystem.plan.kinds | length > 0
  block:
    - name: Install the filesystems' tools
      ansible.builtin.import_role:
        name: mirrorsmith.node.mirror
        tasks_from: packages
      vars:
        __mirror_packages: >-
          {{ __filesystem.plan.kinds | map('extract', __filesystem_packages) | flatten
             | intersect(__filesystem.missing_packages) }}

    - name: Make, mount and grow the filesystems
      mirrorsmith.node.storage:
        request: "{{ __filesystem.plan.request }}"
