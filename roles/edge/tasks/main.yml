---
- name: Plan the polling
  mirrorsmith.node.plan:
    role: edge
    packages: "{{ __edge_packages }}"
  register: __edge

- name: Install htcacheclean and the authorities' certificates
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __edge.missing_packages }}"

- name: Write the poller and its timer
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/mirror-edge.service
        content: "{{ lookup('ansible.builtin.template', 'edge.service.j2') }}"
      - path: /etc/systemd/system/mirror-edge.timer
        content: "{{ lookup('ansible.builtin.template', 'edge.timer.j2') }}"
    program: "{{ __mirror_program }}"
  vars:
    __mirror_plan: "{{ __edge.plan }}"
  register: __edge_files

- name: Run the timer
  mirrorsmith.node.units:
    running: "{{ __edge.plan.units }}"
    wanted_by: "{{ __edge.plan.wanted_by }}"
  when: not (ansible_check_mode and __edge_files is changed)
