---
- name: Keep a new package's own service from taking the place of ours
  ansible.builtin.file:
    path: /etc/systemd/system/{{ __mirror_package }}.service
    src: /dev/null
    state: link
  loop: "{{ __mirror_packages | select('in', __mirror_packages_with_a_service + __mirror_also_masked | default([])) }}"
  loop_control:
    loop_var: __mirror_package

- name: Install the packages that are missing, without starting them
  ansible.builtin.apt:
    name: "{{ __mirror_packages }}"
    install_recommends: false
    update_cache: true
    lock_timeout: 300
  # systemctl then enables units, and starts none. A policy-rc.d would outlast a run that is killed.
  environment:
    SYSTEMD_OFFLINE: "1"
  when:
    - __mirror_packages | length > 0
    - not ansible_check_mode

- name: Tell systemd of their units, where it runs  # noqa: command-instead-of-module
  ansible.builtin.command:
    cmd: systemctl daemon-reload
    removes: /run/systemd/system
  when:
    - __mirror_packages | length > 0
    - not ansible_check_mode

# The apt module can't run in check mode on a host without python3-apt.
- name: Name the packages that would be installed
  ansible.builtin.debug:
    msg: "{{ __mirror_packages }}"
  changed_when: true
  when:
    - __mirror_packages | length > 0
    - ansible_check_mode
