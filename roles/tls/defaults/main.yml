---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
tls_host_name: "{{ mirror_name }}"
tls_other_names: []
tls_certificate:
tls_key:
tls_acme_email:
tls_acme_server:
