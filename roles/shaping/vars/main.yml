---
__shaping_packages: [nftables, netbase, iproute2]
__shaping_files:
  - path: /usr/local/libexec/mirror-shaping
    content: "{{ lookup('ansible.builtin.template', 'shaping.sh.j2') }}"
    mode: "0755"
  - path: /etc/mirror/shaping.nft
    content: "{{ lookup('ansible.builtin.template', 'shaping.nft.j2') }}"
  - path: /etc/systemd/system/mirror-shaping.service
    content: "{{ lookup('ansible.builtin.template', 'shaping.service.j2') }}"
  - path: /etc/systemd/system/mirror-shaping-cap.service
    content: "{{ lookup('ansible.builtin.template', 'cap.service.j2') }}"
    present: "{{ __mirror_plan.cap > 0 }}"
__shaping_timer:
  - path: /etc/systemd/system/mirror-shaping-cap.timer
    content: "{{ lookup('ansible.builtin.template', 'cap.timer.j2') }}"
