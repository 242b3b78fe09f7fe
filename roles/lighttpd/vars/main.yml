---
__lighttpd_packages: [lighttpd, lighttpd-mod-openssl, logrotate, lighttpd-modules-lua]
__lighttpd_files:
  - path: /etc/mirror/lighttpd/server.conf
    content: "{{ lookup('ansible.builtin.template', 'server.conf.j2') }}"
  - path: /etc/mirror/lighttpd/startup.conf
    content: "{{ lookup('ansible.builtin.template', 'startup.conf.j2') }}"
  - path: /etc/mirror/lighttpd/first-range.lua
    content: "{{ lookup('ansible.builtin.file', 'first-range.lua', rstrip=false) }}"
  - path: /etc/mirror/lighttpd/sendfile.lua
    content: "{{ lookup('ansible.builtin.template', 'sendfile.lua.j2') }}"
    present: "{{ __mirror_plan.offload | length > 0 }}"
  - path: /etc/mirror/lighttpd/hotlink.lua
    content: "{{ lookup('ansible.builtin.template', 'hotlink.lua.j2') if __mirror_plan.hotlink else '' }}"
    present: "{{ __mirror_plan.hotlink is not none }}"
  - path: /etc/systemd/system/mirror-lighttpd.service
    content: "{{ lookup('ansible.builtin.template', 'main.service.j2') }}"
  - path: /etc/systemd/system/mirror-lighttpd@.service
    content: "{{ lookup('ansible.builtin.template', 'instance.service.j2') }}"
  - path: /etc/systemd/system/mirror-lighttpd.socket
    content: "{{ lookup('ansible.builtin.template', 'socket.j2') }}"
