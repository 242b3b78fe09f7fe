---
# Alert rules for Prometheus. List this file under rule_files.
groups:
  - name: mirror
    rules:
      - alert: MirrorSyncStale
        expr: >-
          time() - mirror_sync_last_success_timestamp_seconds > mirror_sync_stale_after_seconds
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.repository }} on {{ $labels.instance }} is stale. See mirrorctl status."
      - alert: MirrorSyncFailing
        expr: >-
          max_over_time(mirror_sync_failed[2h]) == 1
          unless time() - mirror_sync_last_success_timestamp_seconds < 7200
        for: 4h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.repository }} on {{ $labels.instance }} keeps failing. See mirrorctl log."
      - alert: MirrorContentStale
        expr: >-
          time() - mirror_content_timestamp_seconds > mirror_content_max_age_seconds
        for: 1h
        labels: {severity: critical}
        annotations:
          summary: "The content of {{ $labels.repository }} on {{ $labels.instance }} is old. Check its upstream."
      - alert: MirrorPartHeldBack
        expr: >-
          mirror_sync_held_parts > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "Part of {{ $labels.repository }} on {{ $labels.instance }} is held back. See mirrorctl status."
      - alert: MirrorFilesDamaged
        expr: >-
          mirror_check_damaged_files > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.repository }} on {{ $labels.instance }} has damaged files. See mirrorctl status."
      - alert: MirrorArrayDegraded
        expr: >-
          node_md_disks_required > ignoring (state) node_md_disks{state="active"}
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.device }} on {{ $labels.instance }} lacks a disk."
      - alert: MirrorTreeGone
        expr: >-
          mirror_healthy == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The tree on {{ $labels.instance }} is empty or unreadable."
      - alert: MirrorDiskNearlyFull
        expr: >-
          node_filesystem_avail_bytes{fstype=~"xfs|ext[34]", mountpoint!~"/var/cache/mirror/.*"}
          / node_filesystem_size_bytes < 0.05 and on (instance) mirror_metrics_timestamp_seconds
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.mountpoint }} on {{ $labels.instance }} has under 5% free."
      - alert: MirrorNearCapacity
        expr: >-
          mirror_open_downloads / mirror_planned_downloads > 0.9
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is over 90% of mirror_downloads."
      - alert: MirrorMetricsStale
        expr: >-
          time() - mirror_metrics_timestamp_seconds > 1800
        labels: {severity: warning}
        annotations:
          summary: "The metrics of {{ $labels.instance }} are old. See journalctl -u mirror-metrics."
      - alert: MirrorExporterDown
        expr: >-
          up == 0 and on (job, instance) last_over_time(mirror_metrics_timestamp_seconds[1d])
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} can't be scraped."
