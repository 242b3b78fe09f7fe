---
- name: Build the mirror nodes
  hosts: mirror_nodes
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  tasks:
    - name: Find every problem before changing anything
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
      tags: [always, preflight]

    - name: Build the arrays
      ansible.builtin.import_role:
        name: mirrorsmith.node.raid
      tags: [raid]

    - name: Set up the cache disk
      ansible.builtin.import_role:
        name: mirrorsmith.node.cache_disk
      tags: [cache_disk]

    - name: Make and mount the filesystems
      ansible.builtin.import_role:
        name: mirrorsmith.node.filesystem
      tags: [filesystem]

    - name: Tune the kernel
      ansible.builtin.import_role:
        name: mirrorsmith.node.sysctl
      tags: [sysctl]

    - name: Raise the resource limits
      ansible.builtin.import_role:
        name: mirrorsmith.node.limits
      tags: [limits]

    - name: Close the protocols that were turned off
      mirrorsmith.node.units:
        retire: "{{ __preflight.retired }}"
      when: __preflight.retired | length > 0
      tags: [tls, rsyncd, ftp]

    - name: Provide the certificate
      ansible.builtin.import_role:
        name: mirrorsmith.node.tls
      when: "'tls' in __preflight.plans"
      tags: [tls]

    - name: Serve with lighttpd
      ansible.builtin.import_role:
        name: mirrorsmith.node.lighttpd
      when: "'lighttpd' in __preflight.plans"
      tags: [lighttpd]

    - name: Serve with Apache
      ansible.builtin.import_role:
        name: mirrorsmith.node.apache
      when: "'apache' in __preflight.plans"
      tags: [apache]

    - name: Get a certificate by ACME
      ansible.builtin.import_role:
        name: mirrorsmith.node.tls
        tasks_from: acme
      when: "'tls' in __preflight.plans"
      tags: [tls]

    - name: Sync the repositories on schedule
      ansible.builtin.import_role:
        name: mirrorsmith.node.sync
      when: __preflight.plans.sync.needed
      tags: [sync]

    - name: Serve over rsync
      ansible.builtin.import_role:
        name: mirrorsmith.node.rsyncd
      when: "'rsyncd' in __preflight.plans"
      tags: [rsyncd]

    - name: Serve over FTP
      ansible.builtin.import_role:
        name: mirrorsmith.node.ftp
      when: "'ftp' in __preflight.plans"
      tags: [ftp]

    - name: Prove it, and sum it up
      ansible.builtin.import_role:
        name: mirrorsmith.node.verify
      vars:
        verify_strict: false
      when: not ansible_check_mode
      tags: [verify]
