---
shaping_cap:
shaping_download_rate:
shaping_uncapped: []
shaping_exempt: []
shaping_links: []
shaping_ipv6_prefix: 64
