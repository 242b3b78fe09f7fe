---
- name: Plan the cache
  mirrorsmith.node.plan:
    role: cache_disk
    packages: "{{ __cache_disk_packages.values() | flatten }}"
  register: __cache_disk

- name: Install the cache's tools
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: >-
      {{ __cache_disk.plan.features | map('extract', __cache_disk_packages) | flatten
         | intersect(__cache_disk.missing_packages) }}

- name: Have each boot start and tune bcache
  mirrorsmith.node.file_set:
    files:
      - path: /usr/local/libexec/mirror-bcache
        content: "{{ lookup('ansible.builtin.template', 'mirror-bcache.j2') }}"
        mode: "0755"
      - path: /etc/systemd/system/mirror-bcache@.service
        content: "{{ lookup('ansible.builtin.template', 'mirror-bcache.service.j2') }}"
      - path: /etc/udev/rules.d/90-mirror-bcache.rules
        content: "{{ lookup('ansible.builtin.template', 'bcache.rules.j2') }}"
  when: __cache_disk.plan.bcache

- name: Format, attach or detach the cache
  mirrorsmith.node.storage:
    request: "{{ __cache_disk.plan.request }}"
  when: __cache_disk.plan.has_disk or __cache_disk.plan.bcache

- name: Measure the cache, now that its disks are started
  mirrorsmith.node.plan:
    role: cache_disk
  register: __cache_disk_built
  when: __cache_disk.plan.http or __cache_disk.plan.nfs

- name: Keep the HTTP cache within its disk
  ansible.builtin.import_tasks: http.yml
  when: __cache_disk.plan.http and __cache_disk_built.plan.bytes > 0

- name: Give the disk to FS-Cache
  ansible.builtin.import_tasks: nfs.yml
  when: __cache_disk.plan.nfs and __cache_disk_built.plan.bytes > 0

- name: Stop FS-Cache, whose disk is no longer named
  mirrorsmith.node.units:
    retire: "{{ __cache_disk.plan.retired }}"
  when: __cache_disk.plan.retired | length > 0
