---
- name: Install tc and nftables
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __shaping.missing_packages }}"

- name: Plan again, now that tc can show the links
  mirrorsmith.node.plan:
    role: shaping
  register: __shaping_final

- name: Write the shaper and its schedule
  mirrorsmith.node.file_set:
    files: "{{ __shaping_files + (__shaping_timer if __mirror_plan.windows else []) }}"
  vars:
    __mirror_plan: "{{ __shaping_final.plan }}"
  register: __shaping_written

- name: Put it in force
  mirrorsmith.node.shaper:
    plan: "{{ __shaping_final.plan }}"
  when: not (ansible_check_mode and __shaping_written is changed)
