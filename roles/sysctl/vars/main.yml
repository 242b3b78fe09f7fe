---
__sysctl_packages: [iproute2]
