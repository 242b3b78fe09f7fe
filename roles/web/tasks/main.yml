---
- name: Install the web server
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __web_missing_packages }}"
    __mirror_also_masked: "{{ __web_planned.plan.server.packages_with_a_service }}"

- name: Configure the web server, and validate that first
  mirrorsmith.node.file_set:
    files: "{{ __web_shared_files + __mirror_plan.prerequisites + __web_files }}"
    record: "{{ __mirror_plan.record }}"
    validate: "{{ lookup('ansible.builtin.template', 'validate.sh.j2') }}"
  vars:
    __mirror_plan: "{{ __web_planned.plan }}"
  register: __web_written

- name: Load the kernel's TLS, which a server without root can't
  ansible.builtin.command:
    cmd: modprobe tls
    creates: /proc/net/tls_stat
  when: __web_planned.plan.kernel_tls

- name: Watch the tree for the health URL, and the logs for their size
  mirrorsmith.node.units:
    running: "{{ __web_planned.plan.units }}"
    wanted_by: "{{ __web_planned.plan.wanted_by }}"
  when: not (ansible_check_mode and __web_written is changed)

- name: Put the configuration in force, cutting no download
  mirrorsmith.node.web_service:
    plan: "{{ __web_planned.plan }}"
  when: not (ansible_check_mode and __web_missing_packages)
