---
# The site's settings. Uncomment what you need; roles/mirror/README.md lists them all.
# A value here wins over one in an inventory file's own group variables.

# The public host name.
# mirror_name: mirror.example.org

# The disks of the tree: `ls -l /dev/disk/by-id` on the server lists them.
# One that holds anything is refused, and left as it is.
# mirror_data_disks:
#   - /dev/disk/by-id/ata-FIRST
#   - /dev/disk/by-id/ata-SECOND
#   - /dev/disk/by-id/ata-THIRD
#   - /dev/disk/by-id/ata-FOURTH
# mirror_data_spares:
#   - /dev/disk/by-id/ata-FIFTH
# mirror_data_raid: 6
# mirror_data_filesystem: xfs

# A fast disk for the hot files. If one may come later, set mirror_data_cache_ready before the first run.
# mirror_cache_disks:
#   - /dev/disk/by-id/nvme-FAST

# What to mirror. A well-known name brings its preset; roles/mirror/README.md has the other keys.
# mirror_repositories:
#   - name: debian
#     upstream: rsync://upstream.example.org/debian

# How to serve it. For https, give either tls_acme_email, or tls_certificate and tls_key.
# mirror_protocols: [http, https, rsync, ftp]
# tls_acme_email: mirror@example.org

# How many downloads to carry at once.
# mirror_downloads: 50k

# On spindles or NFS, choose nginx. The default is lighttpd, which suits flash and needs the least memory.
# mirror_web_server: nginx

# Plain text around each directory listing.
# mirror_listing_header: The Example University mirror
# mirror_listing_footer: Questions to mirror@example.org

# Install Debian's updates daily, cutting no download and never rebooting; docs/updates.md has more.
# mirror_security_updates: true

# Limits for each client, and for all together; docs/traffic.md has more. The firewall closes every other port.
# mirror_firewall: true
# firewall_connections_per_client: 20
# shaping_cap: 800 Mbit
