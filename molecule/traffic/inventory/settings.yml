---
mirror_nodes:
  vars:
    mirror_name: mirror.example.org
    mirror_downloads: 500
    mirror_protocols: [http, https, rsync, ftp]
    tls_certificate: /usr/local/etc/node.pem
    tls_key: /usr/local/etc/node.pem
    mirror_repositories:
      - name: debian
        upstream: rsync://127.0.0.1:8873/debian
        schedule: manual

    mirror_firewall: true
    firewall_connections_per_client: 3
    firewall_exempt: 10.214.9.0/24, fd00:214:9::/48, 172.16.0.0/12
    firewall_blocked: [10.214.66.0/24, 10.214.66.6, "fd00:214:66::/48"]
    firewall_daily_quota: 60M
    firewall_over_quota_rate: 500 KB/s
    firewall_open_ports: 9100
    firewall_trial: 20s
    shaping_cap: 2 Gbit

    mirror_hotlink: true
    hotlink_threshold: 3M
    hotlink_expiry: 20s
    hotlink_interval: 1s
    hotlink_allowed_sites: https://friend.example/

    mirror_offload:
      - path: private
        backend: localhost:8000
        root: /srv/private/

    monitoring_address: "::"
    monitoring_interval: 2s
