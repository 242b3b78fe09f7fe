---
__raid_packages: [mdadm]
