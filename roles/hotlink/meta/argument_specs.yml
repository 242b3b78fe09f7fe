---
argument_specs:
  main:
    short_description: Cut off a site whose links pull too much of one file
    description:
      - >-
        This role keeps the table of sites and files. The web server's role consults it when C(mirror_hotlink) is set,
        so run both.
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.hotlink
            mirror_hotlink: true
            hotlink_threshold: 50G
            hotlink_allowed_sites: [debian.org]
    options:
      hotlink_wanted: {type: raw, description: As C(mirror_hotlink).}
      hotlink_host_name: {type: raw, description: As C(mirror_name).}
      hotlink_replacement: {type: raw, description: As C(mirror_hotlink_replacement).}
      hotlink_threshold:
        type: raw
        description: How much of one file one site's links may pull within the window.
      hotlink_window:
        type: raw
        description: The time over which that is counted.
      hotlink_expiry:
        type: raw
        description: How long the site then stays cut off from the file.
      hotlink_allowed_sites:
        type: raw
        description: Sites that are never cut off, each with its subdomains. The mirror's own name is one.
      hotlink_interval:
        type: raw
        description: How often the log is read.
