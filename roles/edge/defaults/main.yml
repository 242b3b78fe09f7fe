---
edge_origin: "{{ mirror_origin }}"
edge_poll_interval: 1m
