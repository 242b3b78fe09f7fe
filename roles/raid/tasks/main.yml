---
- name: Plan the arrays
  mirrorsmith.node.plan:
    role: raid
    packages: "{{ __raid_packages }}"
  register: __raid

- name: Set up the arrays
  when: __raid.plan.has_arrays
  block:
    - name: Install mdadm
      ansible.builtin.import_role:
        name: mirrorsmith.node.mirror
        tasks_from: packages
      vars:
        __mirror_packages: "{{ __raid.missing_packages }}"

    - name: Create, start or mend the arrays
      mirrorsmith.node.storage:
        request: "{{ __raid.plan.request }}"

    - name: Watch the arrays
      ansible.builtin.import_tasks: watch.yml
