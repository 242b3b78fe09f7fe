---
- name: Plan the mirror nodes, changing nothing
  hosts: mirror_nodes
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  tasks:
    - name: Work out the plan
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
      vars:
        preflight_install_python: false

    - name: Show every value with its reason
      mirrorsmith.node.show:
        text: "{{ __preflight.report }}"
