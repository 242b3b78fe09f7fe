---
argument_specs:
  main:
    short_description: List a new server's disks, and write a first inventory
    description:
      - >-
        Reads each host's disks, links and RAM, and proposes the blank disks that nothing uses. The discover playbook
        can also write a preseed file, for a machine with no system yet.
    examples: |
      - hosts: new_servers
        become: true
        roles:
          - role: mirrorsmith.node.discover
            discover_inventory: mirror.yml
    options:
      discover_inventory:
        type: raw
        description: The file to write on the controller. One that is there is left as it is. Empty writes none.
      discover_install_python:
        type: raw
        description: Install Python on a host that has none, which is the only change that this role can make to one.
      discover_preseed:
        type: raw
        description: A file to write on the controller, with answers for Debian's installer.
      discover_system_disks:
        type: raw
        description: The two disks that the installer is to erase, as paths under C(/dev/disk/by-id).
      discover_ssh_key:
        type: raw
        description: The public key that may log in as root after the installation.
