---
- name: Plan the certificate
  mirrorsmith.node.plan:
    role: tls
    packages: "{{ __tls_packages + __tls_acme_packages }}"
  register: __tls

- name: Install the tools
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __tls.missing_packages | difference([] if __tls.plan.acme else __tls_acme_packages) }}"

- name: Write a certificate that is given as text
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: secrets
  vars:
    __mirror_secrets_of: tls
  when: __tls.plan.has_secrets

- name: Write the script that installs it, and its timer
  mirrorsmith.node.file_set:
    files: "{{ __tls_files }}"
  vars:
    __mirror_plan: "{{ __tls.plan }}"

- name: Install the certificate, cutting no download
  ansible.builtin.command: "{{ __tls_script }} install"
  register: __tls_installed
  changed_when: "'Installed' in __tls_installed.stdout"

- name: Look for a renewed one daily
  mirrorsmith.node.units:
    running: "{{ __tls.plan.units }}"
    wanted_by: "{{ __tls.plan.wanted_by }}"
