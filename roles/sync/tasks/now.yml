---
- name: Check what is asked for
  mirrorsmith.node.plan:
    role: sync
  register: __sync

- name: Leave a tree that another host syncs
  ansible.builtin.meta: end_host
  when: not __sync.plan.syncs

- name: Stop if there is nothing to sync
  ansible.builtin.assert:
    that: __sync.plan.services | length > 0
    fail_msg: mirror_repositories is empty. Add a repository, and run the site playbook first.
    quiet: true

- name: Sync, and wait for it
  ansible.builtin.command:
    argv: "{{ __sync.plan.command }}"
  register: __sync_result
  changed_when: __sync_result.stdout is search("Fetched|Deleted")
  failed_when: false

- name: Stop if one failed
  ansible.builtin.fail:
    msg: "{{ [__sync_result.stdout, __sync_result.stderr or __sync_result.msg] | select | join('\n') }}"
  when: __sync_result.rc != 0

- name: Say how it went
  mirrorsmith.node.show:
    text: "{{ __sync_result.stdout }}"
  when: not ansible_check_mode
