---
- name: Plan the kernel's settings
  mirrorsmith.node.plan:
    role: sysctl
    packages: "{{ __sysctl_packages }}"
  register: __sysctl

- name: Install tc
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ [] if __sysctl.plan.container else __sysctl.missing_packages }}"

# First, so that a value which the kernel refuses is not left to fail at every boot.
- name: Apply the settings to the running kernel
  mirrorsmith.node.kernel_settings:
    plan: "{{ __sysctl.plan }}"

- name: Keep them across reboots
  mirrorsmith.node.file_set:
    files:
      - path: "{{ __mirror_plan.file }}"
        content: "{{ lookup('ansible.builtin.template', 'sysctl.conf.j2') }}"
      - path: /etc/udev/rules.d/90-mirror-tuning.rules
        content: "{{ lookup('ansible.builtin.template', 'tuning.rules.j2') }}"
        present: "{{ not __mirror_plan.container }}"
  vars:
    __mirror_plan: "{{ __sysctl.plan }}"
