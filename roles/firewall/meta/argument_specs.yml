---
argument_specs:
  main:
    short_description: Close a mirror's other ports, and limit each client
    description:
      - >-
        The rules are an nftables table of their own. New rules are undone unless the controller can connect through
        them.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.firewall
            mirror_firewall: true
            firewall_connections_per_client: 20
            firewall_exempt: [192.0.2.0/24, "2001:db8::/32"]
    options:
      firewall_wanted: {type: raw, description: As C(mirror_firewall).}
      firewall_ssh_ports:
        type: raw
        description: With none, those on which sshd listens.
      firewall_ssh_sources:
        type: raw
        description: The networks that may use SSH. With none, all.
      firewall_open_ports:
        type: raw
        description: More ports to open to all, such as C(8080), C(8000-8099) or C(123/udp).
      firewall_trusted:
        type: raw
        description: Networks that may reach every port, with no limit. The storage LAN needs no entry.
      firewall_exempt:
        type: raw
        description: Networks with no connection limit and no quota, such as a campus behind one address.
      firewall_blocked:
        type: raw
        description: Networks from which everything is dropped.
      firewall_connections_per_client:
        type: raw
        description: How many connections a client may have open, over all protocols. With none, any number.
      firewall_ipv6_prefix:
        type: raw
        description: The size of the IPv6 network that counts as one client.
      firewall_daily_quota:
        type: raw
        description: How much a client may fetch in a day at full speed, such as C(500G).
      firewall_over_quota_rate:
        type: raw
        description: The speed of a client that is over its quota.
      firewall_trial:
        type: raw
        description: How long new rules wait for the controller before the old ones come back.
