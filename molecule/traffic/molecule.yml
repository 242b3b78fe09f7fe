---
# A container that may change its own network, and another as its clients and its Prometheus.
scenario:
  name: traffic
