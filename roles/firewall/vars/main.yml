---
__firewall_packages: [nftables, iproute2]
