---
- name: Check what can be checked without Python
  mirrorsmith.node.plan:
    shell_facts: "{{ __preflight_shell_facts.stdout }}"

- name: Install Python
  ansible.builtin.raw: "{{ __preflight_install_command }}"
  changed_when: true

- name: Say that Python would be installed
  ansible.builtin.debug:
    msg: A real run installs Python first. To preview the rest, install only that, with --tags preflight.
  changed_when: true
  when: ansible_check_mode

- name: Stop the preview, as no module can run here yet
  ansible.builtin.meta: end_host
  when: ansible_check_mode
