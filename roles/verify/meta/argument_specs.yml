---
argument_specs:
  main:
    short_description: Read a node's plan back from the live system
    description:
      - >-
        Compares the kernel, limits, arrays, mounts, servers and timers with the plan, and downloads files over each
        protocol. It changes nothing, and fails naming what drifted.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.verify
    options:
      verify_strict:
        type: raw
        description: Whether a kernel key that another file overrides is a failure, rather than a warning.
