---
argument_specs:
  main:
    short_description: Cap what a mirror sends, and share that fairly between clients
    description:
      - >-
        It does nothing until C(shaping_cap) or C(shaping_download_rate) is set. SSH and the storage LAN are never
        shaped.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.shaping
            shaping_cap: 800 Mbit
            shaping_uncapped: ["Mon-Fri 03:00-04:00"]
    options:
      shaping_cap:
        type: raw
        description: The most that each link sends, such as C(800 Mbit).
      shaping_download_rate:
        type: raw
        description: The most for one connection, such as C(50 Mbit).
      shaping_uncapped:
        type: raw
        description: Weekly windows with no cap, in the host's time, such as C(Sat,Sun 02:00-06:00).
      shaping_exempt:
        type: raw
        description: Networks that are neither shaped nor counted against the cap.
      shaping_links:
        type: raw
        description: The links to shape. With none, those of the default routes.
      shaping_ipv6_prefix:
        type: raw
        description: The size of the IPv6 network that counts as one client.
