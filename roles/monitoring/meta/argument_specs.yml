---
argument_specs:
  main:
    short_description: Export a mirror's metrics for Prometheus
    description:
      - >-
        It runs Debian's node exporter, and adds the mirror's own metrics. The alert rules and the Grafana dashboard
        are in this role's C(files).
    examples: |
      - hosts: mirrors
        become: true
        roles:
          - role: mirrorsmith.node.monitoring
            monitoring_address: 10.0.0.5
            monitoring_disabled_services: [cups, avahi-daemon]
    options:
      monitoring_wanted: {type: raw, description: As C(mirror_monitoring).}
      monitoring_repositories: {type: raw, description: As C(mirror_repositories).}
      monitoring_address:
        type: raw
        description: Where the exporter listens. C(::) means every address.
      monitoring_port:
        type: raw
        description: The exporter's port.
      monitoring_interval:
        type: raw
        description: How often the mirror's own metrics are brought up to date.
      monitoring_stale_after:
        type: raw
        description: The age of the last good sync at which a repository is stale.
      monitoring_stale_after_by_repository:
        type: raw
        description: The same, by the names of repositories that need another age.
      monitoring_disabled_services:
        type: raw
        description: Units to stop and disable, on a host that has them.
      monitoring_expected_ports:
        type: raw
        description: Ports of other programs that C(verify) should not name, such as C(25) or C(161/udp).
