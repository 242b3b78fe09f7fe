---
__tls_packages: [openssl]
__tls_acme_packages: [certbot]
__tls_script: /usr/local/lib/mirrorsmith/certificate
__tls_tickets_script: /usr/local/lib/mirrorsmith/ticket-keys
__tls_files:
  - path: "{{ __tls_tickets_script }}"
    content: "{{ lookup('ansible.builtin.template', 'ticket-keys.sh.j2') }}"
    mode: "0755"
  - path: "{{ __tls_script }}"
    content: "{{ lookup('ansible.builtin.template', 'certificate.sh.j2') }}"
    mode: "0755"
  - path: /etc/mirror/acme
    directory: true
  - path: /etc/systemd/system/mirror-certificate.service
    content: "{{ lookup('ansible.builtin.template', 'certificate.service.j2') }}"
  - path: /etc/systemd/system/mirror-certificate.timer
    content: "{{ lookup('ansible.builtin.template', 'certificate.timer.j2') }}"
