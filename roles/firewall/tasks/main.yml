---
- name: Plan the firewall
  mirrorsmith.node.plan:
    role: firewall
    packages: "{{ __firewall_packages }}"
  register: __firewall

- name: Set the firewall up
  ansible.builtin.import_tasks: install.yml
  when: __firewall.plan.wanted

- name: Remove the firewall
  ansible.builtin.import_tasks: remove.yml
  when:
    - not __firewall.plan.wanted
    - __firewall.plan.needed
