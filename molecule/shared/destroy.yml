---
- name: Destroy the scenario's host
  hosts: localhost
  connection: local
  gather_facts: false
  strategy: linear
  tasks:
    - name: Ask the lab to destroy it
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, destroy, "{{ lookup('env', 'MOLECULE_SCENARIO_NAME') }}"]
        chdir: "{{ playbook_dir }}/../../tests"
      changed_when: true
