---
argument_specs:
  main:
    short_description: List every problem with a node before anything changes
    description:
      - >-
        Checks the variables of all the roles against the host, and probes every named disk. It changes nothing,
        except that it installs Python on a host that has none.
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.preflight
    options:
      preflight_install_python:
        type: raw
        description: Whether to install Python. Without Python, disks are not probed.
