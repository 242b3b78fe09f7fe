---
- name: Plan the watch for hot-links
  mirrorsmith.node.plan:
    role: hotlink
  register: __hotlink

- name: Watch for hot-links
  ansible.builtin.import_tasks: install.yml
  when: __hotlink.plan.wanted

- name: Stop watching for hot-links
  ansible.builtin.import_tasks: remove.yml
  when:
    - not __hotlink.plan.wanted
    - __hotlink.plan.needed
