---
- name: Install ping and ethtool
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __network.missing_packages }}"

- name: Try the MTU
  mirrorsmith.node.link_settings:
    plan: "{{ __network.plan }}"

- name: Prove the MTU or put the old one back, and size the rings
  mirrorsmith.node.link_settings:
    plan: "{{ __network.plan }}"
    prove: true
  register: __network_proved

- name: Write the service that does the same at each boot
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/{{ __network.plan.unit }}
        content: "{{ lookup('ansible.builtin.template', 'network.service.j2') }}"

- name: Enable it
  ansible.builtin.systemd_service:
    name: "{{ __network.plan.unit }}"
    enabled: true
  when: not ansible_check_mode
