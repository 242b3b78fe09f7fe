---
- name: Plan the updates
  mirrorsmith.node.plan:
    role: updates
  register: __updates

# Its own switch would outlast mirror_security_updates.
- name: Have a new unattended-upgrades leave the choice to our file
  ansible.builtin.debconf:
    name: unattended-upgrades
    question: unattended-upgrades/enable_auto_updates
    vtype: boolean
    value: "false"
  when: "'unattended-upgrades' in __updates.plan.missing_packages"

# Before the packages, so that needrestart never runs without its list.
- name: Write the watcher, and the settings of apt and needrestart
  mirrorsmith.node.file_set:
    files: "{{ __updates.plan.files }}"
    program: "{{ __updates.plan.program }}"
  register: __updates_written

- name: Install unattended-upgrades and needrestart
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __updates.plan.missing_packages }}"

- name: Run apt's daily timers
  ansible.builtin.systemd_service:
    name: "{{ __updates_timer }}"
    masked: false
    enabled: true
    state: started
  loop: "{{ __updates.plan.stopped_timers }}"
  loop_control:
    loop_var: __updates_timer

- name: Watch for upgraded code
  mirrorsmith.node.units:
    running: "{{ __updates.plan.units }}"
    wanted_by: "{{ __updates.plan.wanted_by }}"
  when: not (ansible_check_mode and __updates_written is changed)

- name: Put upgraded code in force, cutting no download
  mirrorsmith.node.new_code:
    watch: "{{ __updates.plan.watch }}"
