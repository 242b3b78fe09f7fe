"""promtool plays ten days of samples to each alert."""

import json

import pytest
import yaml
from lab.shell import PROJECT

MINUTE, HOUR, DAY = 60, 3600, 86400
STEP, END = 5 * MINUTE, 10 * DAY
RULES = yaml.safe_load((PROJECT / "roles/monitoring/files/alerts.yml").read_text())["groups"][0]["rules"]
DISK = 'device="sdc", serial="Z1", slot="7"'


def steps(*values):
    """A value, then a time and the value from then on, and so on. None is no sample."""
    return lambda now: values[2 * sum(now >= start for start in values[1::2])]


def every(period, stops=END + 1, resumes=END + 1):
    """The time of the last of a regular event."""
    return lambda now: (stops if stops <= now < resumes else now) // period * period


def blinking(value):
    """With a missed scrape every four hours."""
    return lambda now: None if now % (4 * HOUR) == 2 * HOUR + STEP else value(now)


def syncs(last_success, stale_after):
    return {"mirror_sync_last_success_timestamp_seconds": last_success, "mirror_sync_stale_after_seconds": stale_after}


def space(fstype, mountpoint, free):
    labels = f'fstype="{fstype}", mountpoint="{mountpoint}"'
    return {f"node_filesystem_avail_bytes {labels}": free, f"node_filesystem_size_bytes {labels}": steps(100)}


A_MIRROR = {"mirror_metrics_timestamp_seconds": every(STEP)}
FILLING = steps(6, DAY, 4, 4 * DAY, 50)
# An hour of it, then five days.
LASTING = blinking(steps(0, HOUR, 1, 2 * HOUR, 0, DAY, 1, 6 * DAY, 0))
# For each alert and host: the series, and from when until when it must fire, if at all.
CASES = {
    "MirrorSyncStale": {
        "stops": (syncs(every(4 * HOUR, 2 * DAY, 6 * DAY), steps(DAY)), (3 * DAY + STEP, 6 * DAY)),
        "weekly": (syncs(every(7 * DAY), steps(8 * DAY)), None),
        "weekly-missed": (syncs(steps(0), steps(8 * DAY)), (8 * DAY + STEP, END)),
        "never": (syncs(steps(None), steps(8 * DAY)), (DAY, END)),
        "added-late": (syncs(steps(None, 5 * DAY, 5 * DAY), steps(None, 2 * DAY, 8 * DAY)), (3 * DAY, 5 * DAY)),
        "first-takes-hours": (syncs(steps(None, 20 * HOUR, 20 * HOUR), steps(30 * DAY)), None),
    },
    "MirrorSyncFailing": {
        "lasting": (
            {**syncs(every(HOUR, DAY, 4 * DAY), steps(DAY)), "mirror_sync_failed": steps(0, DAY + HOUR, 1, 4 * DAY, 0)},
            (DAY + 6 * HOUR, 4 * DAY),
        ),
        "never": ({"mirror_sync_failed": steps(1)}, (4 * HOUR, END)),
        "now-and-then": ({**syncs(every(HOUR), steps(DAY)), "mirror_sync_failed": lambda now: now // STEP % 2}, None),
    },
    "MirrorContentStale": {
        "frozen": (
            {
                "mirror_content_timestamp_seconds": every(DAY, DAY, 7 * DAY),
                "mirror_content_max_age_seconds": steps(2 * DAY),
            },
            (3 * DAY + HOUR + STEP, 7 * DAY),
        ),
        "any-age": ({"mirror_content_timestamp_seconds": steps(0)}, None),
    },
    "MirrorPartHeldBack": {"a": ({"mirror_sync_held_parts": LASTING}, (DAY + 6 * HOUR, 6 * DAY))},
    "MirrorFilesDamaged": {"a": ({"mirror_check_damaged_files": LASTING}, (DAY + 6 * HOUR, 6 * DAY))},
    "MirrorArrayDegraded": {
        "a": (
            {
                "node_md_disks_required": steps(3),
                'node_md_disks state="active"': steps(3, DAY, 2, 4 * DAY, 3),
                'node_md_disks state="spare"': steps(0),
            },
            (DAY, 4 * DAY),
        ),
    },
    "MirrorDiskFailing": {"a": ({f"mirror_disk_failing {DISK}": steps(0, DAY, 1, 5 * DAY, None)}, (DAY, 5 * DAY))},
    "MirrorDiskWornOut": {
        "a": ({f"mirror_disk_wear_ratio {DISK}": steps(0.89, 2 * DAY, 0.9, 5 * DAY, 1.1)}, (2 * DAY, END)),
    },
    "MirrorTreeGone": {"a": ({"mirror_healthy": steps(0, STEP, 1, DAY, 0, 4 * DAY, 1)}, (DAY + STEP, 4 * DAY))},
    "MirrorDiskNearlyFull": {
        "xfs": ({**A_MIRROR, **space("xfs", "/mnt/tree", FILLING)}, (DAY + 15 * MINUTE, 4 * DAY)),
        "zfs": ({**A_MIRROR, **space("zfs", "/tank", FILLING)}, (DAY + 15 * MINUTE, 4 * DAY)),
        "cache": ({**A_MIRROR, **space("ext4", "/var/cache/mirror/http", FILLING)}, None),
        "no-mirror": (space("xfs", "/srv", FILLING), None),
    },
    "MirrorNearCapacity": {
        "a": (
            {"mirror_open_downloads": steps(99, STEP, 89, DAY, 91, 3 * DAY, 5), "mirror_planned_downloads": steps(100)},
            (DAY + 10 * MINUTE, 3 * DAY),
        ),
    },
    "MirrorCertificateEnding": {
        "renewed-late": (
            {"mirror_certificate_end_timestamp_seconds": blinking(steps(16 * DAY, 6 * DAY, 96 * DAY))},
            (2 * DAY + HOUR + STEP, 6 * DAY),
        ),
        "ended": ({"mirror_certificate_end_timestamp_seconds": steps(DAY)}, (HOUR, END)),
    },
    "MirrorRestartPending": {"a": ({'mirror_restart_pending unit="a.service"': LASTING}, (4 * DAY, 6 * DAY))},
    "MirrorRebootPending": {"a": ({"mirror_reboot_pending": LASTING}, (4 * DAY, 6 * DAY))},
    "MirrorMetricsFailing": {
        "a": (
            {'mirror_metrics_failed source="web"': steps(1, 2 * STEP, 0, DAY, 1, 4 * DAY, 0)},
            (DAY + 30 * MINUTE, 4 * DAY),
        ),
    },
    "MirrorMetricsStale": {
        "a": ({"mirror_metrics_timestamp_seconds": every(STEP, DAY, 4 * DAY)}, (DAY + 35 * MINUTE, 4 * DAY)),
    },
    "MirrorExporterDown": {
        host: ({"up": up, "mirror_metrics_timestamp_seconds": lambda now, up=up: now if up(now) else None}, span)
        for host, up, span in (
            ("dead", steps(1, HOUR, 0), (HOUR + STEP, END)),
            ("comes-back", steps(1, DAY, 0, 5 * DAY, 1), (DAY + STEP, 5 * DAY)),
            ("retired", steps(1, DAY, 0, 5 * DAY, None), (DAY + STEP, 5 * DAY)),
            ("no-mirror", steps(0), None),
        )
    },
}


def series(host, name, value):
    metric, _space, labels = name.partition(" ")
    values = ("stale" if value(now) is None else str(value(now)) for now in range(0, END, STEP))
    return {"series": f'{metric}{{job="mirror", instance="{host}", {labels}}}', "values": " ".join(values)}


def firing(alert, host, span):
    """That it fires at both ends of the span, and as many times in all as the span is long."""
    start, end = span or (0, 0)
    alerts = f'ALERTS{{alertname="{alert}", alertstate="firing", instance="{host}"}}'
    counts = [(f"count_over_time({alerts}[30d])", END - STEP, (end - start) // STEP)]
    counts += [(alerts, moment, 1) for moment in (start, end - STEP) if span]
    return [
        {"expr": f"sum({query}) or vector(0)", "eval_time": f"{at}s", "exp_samples": [{"labels": "{}", "value": count}]}
        for query, at, count in counts
    ]


def promtool(clients, rule, test):
    tests = {
        "rule_files": ["rule.json"],
        "evaluation_interval": f"{STEP}s",
        "tests": [{"interval": f"{STEP}s", **test}],
    }
    clients.lab.ssh("cat >/tmp/rule.json", stdin=json.dumps({"groups": [{"name": "a", "rules": [rule]}]}).encode())
    clients.lab.ssh("cat >/tmp/test.json && promtool test rules /tmp/test.json >&2", stdin=json.dumps(tests).encode())


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule["alert"])
def test_an_alert_fires_for_as_long_as_its_fault_lasts_and_no_longer(clients, rule):
    cases = CASES[rule["alert"]].items()
    samples = [series(host, name, value) for host, (own, _span) in cases for name, value in own.items()]
    checks = [check for host, (_own, span) in cases for check in firing(rule["alert"], host, span)]
    promtool(clients, rule, {"input_series": samples, "promql_expr_test": checks})


@pytest.mark.parametrize(("slot", "ending"), [({"slot": "7"}, "Z1, in slot 7."), ({}, "Z1.")])
def test_a_failing_disk_is_named_by_its_serial_number_and_by_its_slot_if_it_has_one(clients, slot, ending):
    (rule,) = (each for each in RULES if each["alert"] == "MirrorDiskFailing")
    labels = {"instance": "a", "device": "sdc", "serial": "Z1", **slot}
    sample = "mirror_disk_failing{" + ", ".join(f'{key}="{value}"' for key, value in labels.items()) + "}"
    alert = {
        "exp_labels": {**labels, "severity": "critical"},
        "exp_annotations": {"summary": f"sdc on a is failing. Replace the disk with the serial number {ending}"},
    }
    check = {"alertname": rule["alert"], "eval_time": "0s", "exp_alerts": [alert]}
    promtool(clients, rule, {"input_series": [{"series": sample, "values": "1"}], "alert_rule_test": [check]})
