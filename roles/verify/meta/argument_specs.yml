---
argument_specs:
  main:
    short_description: Read a node's plan back from the live system
    description:
      - >-
        Compares the kernel, limits, arrays, mounts and web server with the plan, and downloads a file from each
        volume, whole and by range. It changes nothing, and fails naming what drifted.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.verify
    options:
      verify_strict:
        type: raw
        description: Whether a kernel key that another file overrides is a failure, rather than a warning.
