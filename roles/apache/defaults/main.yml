---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
apache_host_name: "{{ mirror_name }}"
apache_root: "{{ mirror_root }}"
apache_protocols: "{{ mirror_protocols }}"
apache_http_port: "{{ mirror_http_port }}"
apache_https_port: "{{ mirror_https_port }}"
apache_downloads: "{{ mirror_downloads }}"
apache_open_files: "{{ mirror_open_files }}"
apache_sendfile: "{{ mirror_sendfile }}"
apache_slow_storage: "{{ mirror_slow_storage }}"
apache_listing_header: "{{ mirror_listing_header }}"
apache_listing_footer: "{{ mirror_listing_footer }}"
apache_immutable_patterns: "{{ mirror_immutable_patterns }}"
apache_immutable_days: "{{ mirror_immutable_days }}"
apache_log_days: "{{ mirror_log_days }}"
apache_hotlink: "{{ mirror_hotlink }}"
apache_hotlink_replacement: "{{ mirror_hotlink_replacement }}"
apache_offload: "{{ mirror_offload }}"
apache_log_size: "{{ mirror_log_size }}"
apache_allow_restart: "{{ mirror_allow_restart }}"
apache_processes:
apache_extra_config: []
apache_mpm: event
apache_threads:
apache_override_directories: []
apache_cache_disks: "{{ mirror_cache_disks }}"
apache_cache_mode: "{{ mirror_cache_mode }}"
apache_cache_size: "{{ mirror_cache_size }}"
apache_origin: "{{ mirror_origin }}"
apache_fill_wait: 8s
