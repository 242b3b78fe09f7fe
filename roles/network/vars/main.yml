---
__network_packages: [ethtool, iputils-ping]
