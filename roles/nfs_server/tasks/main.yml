---
- name: Plan the exports
  mirrorsmith.node.plan:
    role: nfs_server
    packages: "{{ __nfs_server_packages }}"
  register: __nfs_server

- name: Export the tree
  ansible.builtin.import_tasks: serve.yml
  when: __nfs_server.plan.wanted

- name: Withdraw the export that no host needs any more
  when:
    - not __nfs_server.plan.wanted
    - __nfs_server.plan.needed
  block:
    - name: Stop NFS, if nothing else is exported
      ansible.builtin.systemd_service:
        name: "{{ __nfs_server_unit }}"
        state: stopped
        enabled: false
      loop: "{{ __nfs_server.plan.to_stop }}"
      loop_control:
        loop_var: __nfs_server_unit

    - name: Remove its files
      mirrorsmith.node.file_set:
        files:
          - {path: /etc/exports.d/mirror.exports, present: false}
          - {path: /etc/systemd/system/nfs-server.service.d/mirror.conf, present: false}
          - {path: /etc/systemd/system/rpc-statd.service.d/mirror.conf, present: false}

    - name: Tell the kernel
      ansible.builtin.command: exportfs -ra
      changed_when: true
