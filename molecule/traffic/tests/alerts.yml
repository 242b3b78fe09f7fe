---
# For promtool. Host a has every fault, and host b none.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - series: 'mirror_sync_last_success_timestamp_seconds{instance="a", repository="r"}'
        values: 0x600
      - series: 'mirror_sync_last_success_timestamp_seconds{instance="b", repository="r"}'
        values: 0+60x600
      - series: 'mirror_sync_stale_after_seconds{instance="a", repository="r"}'
        values: 3600x600
      - series: 'mirror_sync_stale_after_seconds{instance="b", repository="r"}'
        values: 3600x600
      - series: 'mirror_sync_failed{instance="a", repository="r"}'
        values: 1x600
      - series: 'mirror_sync_failed{instance="b", repository="r"}'
        values: 1 1 0x598
      - series: 'mirror_content_timestamp_seconds{instance="a", repository="r"}'
        values: 0x600
      - series: 'mirror_content_timestamp_seconds{instance="b", repository="r"}'
        values: 0+60x600
      - series: 'mirror_content_max_age_seconds{instance="a", repository="r"}'
        values: 3600x600
      - series: 'mirror_content_max_age_seconds{instance="b", repository="r"}'
        values: 3600x600
      - series: 'mirror_sync_held_parts{instance="a", repository="r"}'
        values: 1x600
      - series: 'mirror_sync_held_parts{instance="b", repository="r"}'
        values: 1 1 0x598
      - series: 'mirror_check_damaged_files{instance="a", repository="r"}'
        values: 2x600
      - series: 'mirror_check_damaged_files{instance="b", repository="r"}'
        values: 1 1 0x598
      - series: 'node_md_disks_required{instance="a", device="md0"}'
        values: 3x600
      - series: 'node_md_disks_required{instance="b", device="md0"}'
        values: 3x600
      - series: 'node_md_disks{instance="a", device="md0", state="active"}'
        values: 2x600
      - series: 'node_md_disks{instance="b", device="md0", state="active"}'
        values: 3x600
      - series: 'node_md_disks{instance="a", device="md0", state="spare"}'
        values: 0x600
      - series: 'node_md_disks{instance="b", device="md0", state="spare"}'
        values: 1x600
      - series: 'mirror_healthy{instance="a"}'
        values: 0x600
      - series: 'mirror_healthy{instance="b"}'
        values: 0 1x599
      - series: 'node_filesystem_avail_bytes{instance="a", fstype="xfs", mountpoint="/srv"}'
        values: 4x600
      - series: 'node_filesystem_avail_bytes{instance="b", fstype="xfs", mountpoint="/srv"}'
        values: 6x600
      - series: 'node_filesystem_size_bytes{instance="a", fstype="xfs", mountpoint="/srv"}'
        values: 100x600
      - series: 'node_filesystem_size_bytes{instance="b", fstype="xfs", mountpoint="/srv"}'
        values: 100x600
      - series: 'mirror_open_downloads{instance="a"}'
        values: 91x600
      - series: 'mirror_open_downloads{instance="b"}'
        values: 89x600
      - series: 'mirror_planned_downloads{instance="a"}'
        values: 100x600
      - series: 'mirror_planned_downloads{instance="b"}'
        values: 100x600
      - series: 'mirror_metrics_timestamp_seconds{instance="a"}'
        values: 0x600
      - series: 'mirror_metrics_timestamp_seconds{instance="b"}'
        values: 0+60x600
      - series: 'up{instance="a"}'
        values: 0x600
      - series: 'up{instance="b"}'
        values: 1x600
    promql_expr_test:
      - expr: count by (instance) (count by (instance, alertname) (ALERTS{alertstate="firing"}))
        eval_time: 7h
        exp_samples:
          - {labels: '{instance="a"}', value: 11}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 3m
        exp_samples:
          - {labels: '{alertname="MirrorArrayDegraded"}', value: 1}
