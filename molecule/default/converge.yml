---
- name: Serve some files, with roles from Galaxy
  hosts: all
  become: true
  gather_facts: false
  vars:
    sync_root: true  # Their own, for another purpose.
  pre_tasks:
    - name: Install Python
      ansible.builtin.raw: >-
        command -v python3 ||
        { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends python3; }
      check_mode: false
      changed_when: false
      register: plan
  roles:
    - role: mirrorsmith.node.sysctl
    - role: mirrorsmith.node.limits
      vars:
        limits_logins: [admin]
        limits_open_files: 8192
    - role: mirrorsmith.node.lighttpd
      vars:
        lighttpd_root: /srv/files
        lighttpd_downloads: 2k
