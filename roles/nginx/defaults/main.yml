---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
nginx_host_name: "{{ mirror_name }}"
nginx_root: "{{ mirror_root }}"
nginx_protocols: "{{ mirror_protocols }}"
nginx_http_port: "{{ mirror_http_port }}"
nginx_https_port: "{{ mirror_https_port }}"
nginx_downloads: "{{ mirror_downloads }}"
nginx_open_files: "{{ mirror_open_files }}"
nginx_sendfile: "{{ mirror_sendfile }}"
nginx_slow_storage: "{{ mirror_slow_storage }}"
nginx_listing_header: "{{ mirror_listing_header }}"
nginx_listing_footer: "{{ mirror_listing_footer }}"
nginx_immutable_patterns: "{{ mirror_immutable_patterns }}"
nginx_immutable_days: "{{ mirror_immutable_days }}"
nginx_log_days: "{{ mirror_log_days }}"
nginx_hotlink: "{{ mirror_hotlink }}"
nginx_hotlink_replacement: "{{ mirror_hotlink_replacement }}"
nginx_offload: "{{ mirror_offload }}"
nginx_log_size: "{{ mirror_log_size }}"
nginx_allow_restart: "{{ mirror_allow_restart }}"
nginx_processes:
nginx_extra_config: []
nginx_threads:
nginx_cache_disks: "{{ mirror_cache_disks }}"
nginx_cache_size: "{{ mirror_cache_size }}"
nginx_origin: "{{ mirror_origin }}"
