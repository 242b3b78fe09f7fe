---
- name: Plan the mount
  mirrorsmith.node.plan:
    role: nfs_client
    packages: "{{ __nfs_client_packages }}"
  register: __nfs_client

- name: Install the NFS client
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __nfs_client.missing_packages }}"

- name: Have each boot wait for the server, however late it is
  mirrorsmith.node.file_set:
    files: "{{ __nfs_client_files + ([] if __mirror_plan.is_server else __nfs_client_rpcbind_files) }}"
  vars:
    __mirror_plan: "{{ __nfs_client.plan }}"

- name: Mount the tree, cutting no download
  mirrorsmith.node.nfs_mount:
    plan: "{{ __nfs_client.plan }}"

- name: Enable the service that retries the mount
  ansible.builtin.systemd_service:
    name: mirror-mount.service
    enabled: true
  when: not ansible_check_mode
