---
argument_specs:
  main:
    short_description: Serve a mirror over anonymous FTP
    description:
      - >-
        Serves the tree read-only in a chroot, with Debian's vsftpd, from C(mirror-ftp.socket).
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.ftp
            ftp_passive_ports: 50000-50999
    options:
      ftp_host_name: {type: raw, description: As C(mirror_name).}
      ftp_root: {type: raw, description: As C(mirror_root).}
      ftp_port: {type: raw, description: As C(mirror_ftp_port).}
      ftp_connections:
        type: raw
        description: How many clients to serve at once. With none, what an eighth of the RAM holds.
      ftp_connections_per_client:
        type: raw
        description: How many of those may come from one address.
      ftp_timeout:
        type: raw
        description: How long a client may be silent.
      ftp_passive_ports:
        type: raw
        description: >-
          The ports for data connections, which a firewall must let in. The default is above the kernel's own range.
      ftp_passive_address:
        type: raw
        description: The IPv4 address to tell clients, for a node behind NAT.
      ftp_bandwidth:
        type: raw
        description: The rate of each download, such as C(100 Mbit). 0 means no limit.
