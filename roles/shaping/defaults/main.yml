---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
shaping_cap:
shaping_download_rate:
shaping_uncapped: []
shaping_exempt: []
shaping_links: []
shaping_ipv6_prefix: 64
