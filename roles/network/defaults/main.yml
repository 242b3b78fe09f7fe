---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
network_mtu: "{{ mirror_storage_mtu }}"
network_peers: []
network_ring_size:
network_ring_links: []
