---
- name: Plan the self-tests
  mirrorsmith.node.plan:
    role: disk_health
    packages: [smartmontools]
  register: __disk_health

- name: Watch the disks
  when: __disk_health.plan.wanted
  block:
    - name: Install smartmontools
      ansible.builtin.import_role:
        name: mirrorsmith.node.mirror
        tasks_from: packages
      vars:
        __mirror_packages: "{{ __disk_health.missing_packages }}"

    - name: Write mirrorctl, and the units that run it
      mirrorsmith.node.file_set:
        files: "{{ __disk_health_files }}"
        program: "{{ __mirror_program }}"
      vars:
        __mirror_plan: "{{ __disk_health.plan }}"
      register: __disk_health_written

    - name: Run their timers
      mirrorsmith.node.units:
        running: "{{ __disk_health.plan.units }}"
        wanted_by: "{{ __disk_health.plan.wanted_by }}"
      when: not (ansible_check_mode and __disk_health_written is changed)

- name: Stop watching the disks
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: remove
  vars:
    __mirror_removed_units: ["mirror-disks.*", "mirror-self-tests.*"]
    __mirror_removed_paths: ["{{ __disk_health_textfiles }}/mirror-disks.prom"]
  when:
    - not __disk_health.plan.wanted
    - __disk_health.plan.needed
