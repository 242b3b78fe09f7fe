---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
sync_repositories: "{{ mirror_repositories }}"
sync_root: "{{ mirror_root }}"
sync_host_name: "{{ mirror_name }}"
sync_parallel: 2
sync_check_interval: 30d
sync_check_rate: 20 MiB/s
sync_front_page: true
sync_page_header: "{{ mirror_listing_header }}"
sync_page_footer: "{{ mirror_listing_footer }}"
sync_trace_fields: {}
sync_names: []
sync_full: false
sync_accept_deletions: false
sync_accept_older: false
sync_uid:
