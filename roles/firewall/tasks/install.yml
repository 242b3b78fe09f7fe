---
- name: Install nftables
  ansible.builtin.import_role:
    name: mirrorsmith.node.mirror
    tasks_from: packages
  vars:
    __mirror_packages: "{{ __firewall.missing_packages }}"

- name: Plan again, now that ss can find sshd
  mirrorsmith.node.plan:
    role: firewall
  register: __firewall_final

- name: Write the service that loads the rules at each boot
  mirrorsmith.node.file_set:
    files:
      - path: /etc/systemd/system/mirror-firewall.service
        content: "{{ lookup('ansible.builtin.template', 'firewall.service.j2') }}"
  register: __firewall_service

- name: Try the rules
  mirrorsmith.node.firewall_rules:
    plan: "{{ plan }}"
    rules: "{{ lookup('ansible.builtin.template', 'firewall.nft.j2') }}"
  vars:
    plan: "{{ __firewall_final.plan }}"
  register: __firewall_trial

- name: Keep them if they let the controller in
  when:
    - __firewall_trial is changed
    - not ansible_check_mode
  block:
    - name: Connect anew
      ansible.builtin.include_tasks: reconnect.yml

    - name: Keep the rules
      mirrorsmith.node.firewall_rules:
        plan: "{{ __firewall_final.plan }}"

- name: Run the service
  mirrorsmith.node.units:
    running: "{{ __firewall_final.plan.units }}"
    wanted_by: "{{ __firewall_final.plan.wanted_by }}"
  when: not (ansible_check_mode and __firewall_service is changed)
