---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
lighttpd_host_name: "{{ mirror_name }}"
lighttpd_root: "{{ mirror_root }}"
lighttpd_protocols: "{{ mirror_protocols }}"
lighttpd_http_port: "{{ mirror_http_port }}"
lighttpd_https_port: "{{ mirror_https_port }}"
lighttpd_downloads: "{{ mirror_downloads }}"
lighttpd_open_files: "{{ mirror_open_files }}"
lighttpd_sendfile: "{{ mirror_sendfile }}"
lighttpd_slow_storage: "{{ mirror_slow_storage }}"
lighttpd_listing_header: "{{ mirror_listing_header }}"
lighttpd_listing_footer: "{{ mirror_listing_footer }}"
lighttpd_immutable_patterns: "{{ mirror_immutable_patterns }}"
lighttpd_immutable_days: "{{ mirror_immutable_days }}"
lighttpd_log_days: "{{ mirror_log_days }}"
lighttpd_hotlink: "{{ mirror_hotlink }}"
lighttpd_hotlink_replacement: "{{ mirror_hotlink_replacement }}"
lighttpd_offload: "{{ mirror_offload }}"
lighttpd_log_size: "{{ mirror_log_size }}"
lighttpd_allow_restart: "{{ mirror_allow_restart }}"
lighttpd_processes:
lighttpd_extra_config: []
