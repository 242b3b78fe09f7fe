---
- name: Stop and remove the units
  mirrorsmith.node.units:
    retire: "{{ __mirror_removed_units }}"

- name: Remove the files
  ansible.builtin.file:
    path: "{{ __mirror_path }}"
    state: absent
  loop: "{{ __mirror_removed_paths }}"
  loop_control:
    loop_var: __mirror_path
