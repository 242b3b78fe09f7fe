---
# For a run that --limit keeps from the back-end. These tasks are delegated to it.
- name: Find out how to reach root on the back-end
  ansible.builtin.raw: id -u
  become: false
  check_mode: false
  changed_when: false
  register: __nfs_server_login

- name: Let this host mount the tree
  become: "{{ '0' not in __nfs_server_login.stdout_lines | default([]) }}"
  block:
    - name: Plan the back-end's exports
      mirrorsmith.node.plan:
        role: nfs_server
        packages: "{{ __nfs_server_packages }}"
      register: __nfs_server

    - name: Stop if the back-end is not built
      ansible.builtin.assert:
        that: __nfs_server.plan.wanted and __nfs_server.plan.is_built
        fail_msg: "{{ __nfs_server_host }} exports nothing yet. Add it to --limit this once."
        quiet: true

    - name: Export the tree
      ansible.builtin.import_tasks: serve.yml
