---
- name: Write a preseed file, if one is asked for
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Answer the installer's questions
      ansible.builtin.import_role:
        name: mirrorsmith.node.discover
        tasks_from: preseed

    - name: Stop if there is nothing to do
      ansible.builtin.fail:
        msg: The inventory has no host. Name one, as in "-i new.example.org," with the comma, or set discover_preseed.
      when: not groups.all and __discover.paths.preseed is none

- name: List each host's hardware, and write a first inventory
  hosts: all
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  tasks:
    - name: Discover it
      ansible.builtin.import_role:
        name: mirrorsmith.node.discover
