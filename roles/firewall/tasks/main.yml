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
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: remove
  vars:
    __mirror_removed_units: [mirror-firewall.service]
    __mirror_removed_paths:
      - /etc/mirror/firewall.nft
  when:
    - not __firewall.plan.wanted
    - __firewall.plan.needed
