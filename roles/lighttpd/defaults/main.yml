---
lighttpd_host_name: "{{ mirror_name }}"
lighttpd_root: "{{ mirror_root }}"
lighttpd_http_port: "{{ mirror_http_port }}"
lighttpd_downloads: "{{ mirror_downloads }}"
lighttpd_open_files: "{{ mirror_open_files }}"
lighttpd_sendfile: "{{ mirror_sendfile }}"
lighttpd_listing_header: "{{ mirror_listing_header }}"
lighttpd_listing_footer: "{{ mirror_listing_footer }}"
lighttpd_immutable_patterns: "{{ mirror_immutable_patterns }}"
lighttpd_immutable_days: "{{ mirror_immutable_days }}"
lighttpd_log_days: "{{ mirror_log_days }}"
lighttpd_allow_restart: "{{ mirror_allow_restart }}"
lighttpd_processes:
