---
- name: Create the scenario's host
  hosts: localhost
  connection: local
  gather_facts: false
  strategy: linear
  tasks:
    - name: Ask the lab to create it
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, lab, create, "{{ lookup('env', 'MOLECULE_SCENARIO_NAME') }}"]
        chdir: "{{ playbook_dir }}/../../tests"
      changed_when: true
