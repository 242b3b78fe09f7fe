---
argument_specs:
  main:
    short_description: Measure a node's storage and web server
    description:
      - >-
        Reads scratch files with fio, loads the web server from another host, and writes a report as HTML and JSON.
        It refuses a node that is at work.
    examples: |
      - hosts: mirrors
        become: true
        serial: 1
        roles:
          - role: mirrorsmith.node.benchmark
            benchmark_client: spare1
            benchmark_downloads: 20k
    options:
      benchmark_root:
        type: raw
        description: As C(mirror_root).
      benchmark_parts:
        type: raw
        description: Of C(storage) and C(web).
      benchmark_client:
        type: raw
        description: The inventory's host that sends the web load. It may be the node itself.
      benchmark_address:
        type: raw
        description: The node's IP address, as the client reaches it. By default, that of the node's default route.
      benchmark_sources:
        type: raw
        description: Addresses that the client has, to spread the slow downloads over. Each has ports for 25,000.
      benchmark_downloads:
        type: raw
        description: How many slow downloads to hold.
      benchmark_step_time:
        type: raw
        description: How long each step measures. The slow downloads are held for at least 40 s.
      benchmark_readers:
        type: raw
        description: How many read the disks at once.
      benchmark_size:
        type: raw
        description: The readers' scratch files together. Make it larger than any controller's cache.
      benchmark_allow_busy:
        type: raw
        description: Run although the node has clients, or is syncing.
      benchmark_label:
        type: raw
        description: The name of this run in the report, such as C(before).
      benchmark_reports:
        type: raw
        description: The directory on the controller for the reports.
      benchmark_compare:
        type: raw
        description: The C(.json) files of up to four earlier runs, to plot beside this one.
