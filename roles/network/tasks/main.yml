---
- name: Plan the links
  mirrorsmith.node.plan:
    role: network
    packages: "{{ __network_packages }}"
  register: __network

- name: Set the links
  ansible.builtin.import_tasks: set.yml
  when: __network.plan.mtus | length > 0 or __network.plan.rings | length > 0

- name: Leave the links alone from the next boot on
  mirrorsmith.node.units:
    retire: ["{{ __network.plan.unit }}"]
  when: __network.plan.mtus | length == 0 and __network.plan.rings | length == 0
