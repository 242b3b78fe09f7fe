---
__web_missing_packages: "{{ __web_planned.missing_packages | difference(__web_unneeded_packages) }}"
__web_shared_files:
  - path: "{{ __mirror_plan.root }}"
    directory: true
  # The server may write its logs but not read them, so that no link in the tree can publish them.
  - path: /var/log/mirror
    directory: true
    group: "{{ __mirror_plan.user }}"
    mode: "1775"
  - path: /var/log/mirror/access.log
    owner: "{{ __mirror_plan.user }}"
    group: adm
    mode: "0240"
  - path: /var/log/mirror/error.log
    owner: "{{ __mirror_plan.user }}"
    group: adm
    mode: "0240"
  - path: /etc/logrotate.d/mirror
    content: "{{ lookup('ansible.builtin.template', 'logrotate.j2') }}"
  - path: /usr/local/libexec/mirror-logs
    content: "{{ lookup('ansible.builtin.template', 'logs.sh.j2') }}"
    mode: "0755"
  - path: /etc/systemd/system/mirror-logs.service
    content: "{{ lookup('ansible.builtin.template', 'logs.service.j2') }}"
  - path: /etc/systemd/system/mirror-logs.timer
    content: "{{ lookup('ansible.builtin.template', 'logs.timer.j2') }}"
  - path: /etc/mirror/pages/header.html
    content: "{{ __mirror_plan.page_top }}"
  - path: /etc/mirror/pages/footer.html
    content: "{{ __mirror_plan.page_bottom }}"
  # For a name at whose root a repository is served.
  - path: /etc/mirror/pages/robots.txt
    content: "User-agent: *\nDisallow: /\n"
  - path: /etc/mirror/closed
    content: "{{ __mirror_plan.rules.closed | join('\n') }}\n"
    present: "{{ __mirror_plan.rules.closed | length > 0 }}"
  - path: "{{ __mirror_plan.health }}"
    directory: true
    owner: "{{ __mirror_plan.user }}"
  - path: /usr/local/libexec/mirror-health
    content: "{{ lookup('ansible.builtin.template', 'health.sh.j2') }}"
    mode: "0755"
  - path: /etc/systemd/system/mirror-health.service
    content: "{{ lookup('ansible.builtin.template', 'health.service.j2') }}"
  - path: "{{ __mirror_plan.kernel_tls_file }}"
    content: "# Written by mirrorsmith.node, which replaces any edit.\ntls\n"
    present: "{{ __mirror_plan.kernel_tls }}"
  - path: /etc/mirror/web.json
    content: "{{ __web_facts | to_nice_json }}\n"
# For mirrorctl's metrics.
__web_facts:
  root: "{{ __mirror_plan.root }}"
  downloads: "{{ __mirror_plan.downloads }}"
  ports: "{{ [__mirror_plan.port, __mirror_plan.https_port] | select }}"
  health: "{{ __mirror_plan.health }}"
