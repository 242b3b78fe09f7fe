---
__sync_packages: [rsync, libarchive-tools, openssh-client, openssl, ca-certificates]
__sync_ftpsync_packages: [ftpsync]
__sync_unneeded_packages: >-
  {{ [] if 'ftpsync' in __sync.plan.config.repositories | map(attribute='method') else __sync_ftpsync_packages }}
__sync_login_home: /var/lib/mirror/login
__sync_unit_patterns: ["mirror-sync@?*.timer", "mirror-sync@?*.path", "mirror-sync@?*.service"]
__sync_files:
  - "{{ __mirror_command }}"
  - path: /etc/mirror/sync.json
    content: "{{ plan.config | to_nice_json }}\n"
  # Root's, so that the sync user can't give anyone a shell.
  - path: "{{ __sync_login_home }}/.ssh/authorized_keys"
    content: "{{ lookup('ansible.builtin.template', 'authorized_keys.j2') }}"
  - path: /etc/systemd/system/mirror-sync@.service
    content: "{{ lookup('ansible.builtin.template', 'sync.service.j2') }}"
  - path: /etc/systemd/system/mirror-sync@.path
    content: "{{ lookup('ansible.builtin.template', 'sync.path.j2') }}"
