---
- name: Configure the cleaner
  mirrorsmith.node.file_set:
    files:
      - path: "{{ __mirror_plan.directory }}/store"
        directory: true
        owner: "{{ __cache_disk_user }}"
        mode: "0700"
      - path: /etc/systemd/system/mirror-htcacheclean.service
        content: "{{ lookup('ansible.builtin.template', 'htcacheclean.service.j2') }}"
      - path: /etc/systemd/system/mirror-htcacheclean.timer
        content: "{{ lookup('ansible.builtin.template', 'htcacheclean.timer.j2') }}"
  vars:
    __mirror_plan: "{{ __cache_disk_built.plan }}"
  register: __cache_disk_cleaner

- name: Run the cleaner's timer
  ansible.builtin.systemd_service:
    name: mirror-htcacheclean.timer
    state: started
    enabled: true
  when: not (ansible_check_mode and __cache_disk_cleaner is changed)
