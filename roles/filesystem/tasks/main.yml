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

- name: Have the services start whenever the tree's volumes are mounted
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/mirror-resume@.service
        content: "{{ lookup('ansible.builtin.file', 'mirror-resume@.service', rstrip=false) }}"
        present: "{{ __mirror_plan.resumed | length > 0 }}"
      - path: /etc/systemd/system-generators/mirror-mounts
        content: "{{ lookup('ansible.builtin.template', 'generator.j2') }}"
        mode: "0755"
        present: "{{ __mirror_plan.resumed | length > 0 }}"
  vars:
    __mirror_plan: "{{ __filesystem.plan }}"
  when: __filesystem.plan.resumed | length > 0 or __filesystem.plan.has_resumer
