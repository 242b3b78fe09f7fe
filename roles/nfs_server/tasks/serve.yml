---
- name: Install the NFS server
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __nfs_server.missing_packages }}"

- name: Write the exports and the server's settings
  mirrorsmith.node.file_set:
    files: "{{ __nfs_server_files }}"
  vars:
    __mirror_plan: "{{ __nfs_server.plan }}"

- name: Put them in force
  mirrorsmith.node.nfs_service:
    plan: "{{ __nfs_server.plan }}"
  when: not (ansible_check_mode and __nfs_server.missing_packages)
