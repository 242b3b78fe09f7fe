---
- name: Check every host, and set up the storage LAN
  hosts: "{{ groups | mirrorsmith.node.hosts }}"
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  vars:
    __mirror_whole_node: true
  tasks:
    - name: Check the inventory
      ansible.builtin.import_tasks: tasks/check_inventory.yml

    - name: Find every problem before changing anything
      ansible.builtin.import_role:
        name: mirrorsmith.node.preflight
        rolespec_validate: false  # Ansible would stop at the first problem.
      tags: [always, preflight]

    - name: Note which hosts this run is for
      ansible.builtin.set_fact:
        __preflight_hosts: "{{ ansible_play_hosts_all }}"
      tags: [always]

    - name: Set the MTU and the rings
      ansible.builtin.import_role:
        name: mirrorsmith.node.network
      when: __preflight.plans.network.needed
      tags: [network]

- name: Build the hosts that hold a tree
  hosts: "{{ groups | mirrorsmith.node.hosts('stores') }}"
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  vars:
    __mirror_whole_node: true
  tasks:
    - name: Build the host
      ansible.builtin.import_tasks: tasks/build.yml

- name: Build the sync host, the front-ends and the edges, stopping at the first that fails
  hosts: "{{ groups | mirrorsmith.node.hosts('followers') }}"
  serial: 1
  gather_facts: false
  become: "{{ not __preflight_as_root | default(false) }}"  # A minimal Debian with a root login has no sudo.
  vars:
    __mirror_whole_node: true
  tasks:
    - name: Build the host
      ansible.builtin.import_tasks: tasks/build.yml
