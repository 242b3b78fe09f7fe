---
__firewall_packages: [nftables, netbase, iproute2]
