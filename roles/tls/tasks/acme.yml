---
- name: Get a certificate by ACME, through the running web server
  ansible.builtin.command: "{{ __tls_script }} issue"
  register: __tls_issued
  changed_when: "'Issued' in __tls_issued.stdout"
  when: __tls.plan.acme is not none

- name: Let certbot renew it
  ansible.builtin.systemd_service:
    name: certbot.timer
    state: started
    enabled: true
  when:
    - __tls.plan.acme is not none
    - not (ansible_check_mode and __tls.missing_packages)
