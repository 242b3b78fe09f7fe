---
# Parts of units that several roles write. Each reads the `plan` of the role that uses it.
__mirror_templates: "{{ role_path }}/../mirror/templates"
__mirror_needs_volumes: "{{ lookup('ansible.builtin.template', __mirror_templates + '/needs-volumes.j2') | trim }}"
__mirror_trigger: "{{ lookup('ansible.builtin.template', __mirror_templates + '/trigger.j2') | trim }}"
__mirror_install: "{{ lookup('ansible.builtin.template', __mirror_templates + '/install.j2') | trim }}"
