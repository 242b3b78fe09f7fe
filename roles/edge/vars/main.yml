---
__edge_packages: [apache2-utils, ca-certificates]
__edge_user: www-data
