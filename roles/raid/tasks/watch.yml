---
- name: Configure monitoring and the scrub
  mirrorsmith.node.file_set:
    files:
      - path: /usr/local/libexec/mirror-disk-event
        content: "{{ lookup('ansible.builtin.file', 'mirror-disk-event', rstrip=false) }}"
        mode: "0755"
      - path: /etc/systemd/system/mdmonitor.service.d/mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'mdmonitor.conf.j2') }}"
      - path: /etc/systemd/system/mdcheck_start.timer.d/mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'scrub.conf.j2') }}"
  vars:
    __mirror_plan: "{{ __raid.plan }}"
  register: __raid_files

- name: Run the monitor and the scrub's timers
  ansible.builtin.systemd_service:
    name: "{{ __raid_unit }}"
    state: "{{ 'restarted' if __raid_files is changed else 'started' }}"
  loop: [mdmonitor.service, mdcheck_start.timer]
  loop_control:
    loop_var: __raid_unit
  when: not (ansible_check_mode and __raid.missing_packages)
