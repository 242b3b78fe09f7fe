"""What waits after an upgrade, and the room for logs."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host import reboot
from planning import GIB, host, plan, problem

RUNNING = "#1 SMP PREEMPT_DYNAMIC Debian 6.1.99-1 (2024-07-15)"


@pytest.mark.parametrize(
    ("running", "packages", "waiting"),
    [
        (RUNNING, ["installed linux-image-6.1.0-23-amd64 6.1.99-1"], ""),
        (RUNNING, ["installed linux-image-6.1.0-22-amd64 6.1.94-1"], ""),
        (RUNNING, ["installed linux-image-6.1.0-25-amd64 6.1.106-3"], "6.1.106-3"),
        (RUNNING, ["installed linux-image-6.1.0-23-amd64 6.1.99-2"], "6.1.99-2"),
        (RUNNING, ["config-files linux-image-6.1.0-25-amd64 6.1.106-3"], ""),
        (RUNNING, ["installed linux-image-6.1.0-25-amd64-dbg 6.1.106-3"], ""),
        ("#1 SMP Tue Jan 7 10:00:00 UTC 2025", ["installed linux-image-6.1.0-25-amd64 6.1.106-3"], ""),
    ],
)
def test_a_kernel_waits_if_a_newer_of_debians_is_installed(running, packages, waiting):
    assert reboot.newer_kernel(running, "\n".join(packages)) == waiting


def test_logs_may_not_be_given_more_than_their_disk():
    on = host(filesystem_sizes={"/var/log/mirror": 20 * GIB})
    assert plan(on, mirror_log_size="5G").plans["web"]["log_size"] == 5 * GIB
    assert "mirror_log_size is '50G'. The disk of /var/log/mirror holds only 20" in problem(on, mirror_log_size="50G")
    assert "Use 1M or more" in problem(on, mirror_log_size="10K")
