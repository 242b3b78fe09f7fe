---
# Each would start a service of its own name at the next boot. One that the host already has is left as it is.
__mirror_packages_with_a_service: [cachefilesd, prometheus-node-exporter, vsftpd]

# Parts of units that several roles write. Each reads the __mirror_plan of the role that uses it.
__mirror_templates: "{{ role_path }}/../mirror/templates"
__mirror_needs_volumes: "{{ lookup('ansible.builtin.template', __mirror_templates + '/needs-volumes.j2') | trim }}"
__mirror_trigger: "{{ lookup('ansible.builtin.template', __mirror_templates + '/trigger.j2') | trim }}"
__mirror_install: "{{ lookup('ansible.builtin.template', __mirror_templates + '/install.j2') | trim }}"
__mirror_rpcbind: "{{ lookup('ansible.builtin.template', __mirror_templates + '/rpcbind.j2') }}"

# mirrorctl's files, as file_set takes them.
__mirror_library: /usr/local/lib/mirrorsmith
__mirror_program:
  path: "{{ __mirror_library }}/mirrorctl"
  files: "{{ lookup('mirrorsmith.node.program') }}"
__mirror_command:
  path: /usr/local/bin/mirrorctl
  content: "{{ lookup('ansible.builtin.template', __mirror_templates + '/mirrorctl.j2') }}"
  mode: "0755"
