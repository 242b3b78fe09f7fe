---
- name: Configure monitoring and the scrub
  mirrorsmith.node.file_set:
    files:
      - path: /usr/local/libexec/mirror-disk-event
        content: "{{ lookup('ansible.builtin.file', 'mirror-disk-event', rstrip=false) }}"
        mode: "0755"
      - path: /usr/local/libexec/mirror-tune-arrays
        content: "{{ lookup('ansible.builtin.template', 'tune-arrays.j2') }}"
        mode: "0755"
      - path: /usr/local/libexec/mirror-start-arrays
        content: "{{ lookup('ansible.builtin.file', 'mirror-start-arrays', rstrip=false) }}"
        mode: "0755"
      - path: /etc/systemd/system/mirror-start-arrays.service
        content: "{{ lookup('ansible.builtin.file', 'mirror-start-arrays.service', rstrip=false) }}"
      - path: /etc/udev/rules.d/90-mirror-arrays.rules
        content: "{{ lookup('ansible.builtin.file', 'mirror-arrays.rules', rstrip=false) }}"
      - path: /etc/systemd/system/mdcheck_continue.timer.d/mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'scrub-continues.conf.j2') }}"
      - path: /etc/systemd/system/mdmonitor.service.d/mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'mdmonitor.conf.j2') }}"
      - path: /etc/systemd/system/mdcheck_start.timer.d/mirror.conf
        content: "{{ lookup('ansible.builtin.template', 'scrub.conf.j2') }}"
  vars:
    __mirror_plan: "{{ __raid.plan }}"
  register: __raid_files

- name: Turn off the second scrub that cron runs on Debian 12
  ansible.builtin.replace:
    path: /etc/default/mdadm
    regexp: ^AUTOCHECK=.*
    replace: AUTOCHECK=false
  when: __raid.plan.has_cron_scrub or __raid.missing_packages | length > 0 and not ansible_check_mode

- name: Set the floor of a rebuild's speed, and the stripe cache
  ansible.builtin.command: /usr/local/libexec/mirror-tune-arrays
  register: __raid_tuned
  changed_when: __raid_tuned.stdout != ""

- name: Run the monitor and the scrub's timers
  ansible.builtin.systemd_service:
    name: "{{ __raid_unit }}"
    state: "{{ 'restarted' if __raid_files is changed else 'started' }}"
  loop: [mdmonitor.service, mdcheck_start.timer]
  loop_control:
    loop_var: __raid_unit
  when: not (ansible_check_mode and __raid.missing_packages)
