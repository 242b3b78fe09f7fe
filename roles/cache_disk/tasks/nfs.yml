---
- name: Configure cachefilesd
  mirrorsmith.node.file_set:
    files:
      - path: /etc/mirror/cachefilesd.conf
        content: "{{ lookup('ansible.builtin.template', 'cachefilesd.conf.j2') }}"
      - path: /etc/systemd/system/mirror-cachefilesd.service
        content: "{{ lookup('ansible.builtin.template', 'cachefilesd.service.j2') }}"
  vars:
    __mirror_plan: "{{ __cache_disk_built.plan }}"
  register: __cache_disk_daemon

- name: Run cachefilesd
  mirrorsmith.node.units:
    running: [mirror-cachefilesd.service]
    wanted_by: "{{ __cache_disk_built.plan.wanted_by }}"
  when: not (ansible_check_mode and __cache_disk_daemon is changed)
