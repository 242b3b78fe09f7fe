"""The kernel settings of a download server, and the classic ones that are gone."""

from dataclasses import dataclass

from ....module_utils.host.facts import Host
from ....module_utils.units import GIB, KIB, MIB, PAGE, power_of_two
from . import capacity, kernel_tls

# Each with what to do instead.
REMOVED = {
    "vm.lower_zone_protection": "Its successor is vm.lowmem_reserve_ratio, which a 64-bit host does not need.",
    "vm.vm_vfs_scan_ratio": "Its successor is vm.vfs_cache_pressure.",
    "fs.xfs.refcache_size": "It has no successor; vm.vfs_cache_pressure keeps inodes in memory.",
    "net.ipv4.ip_conntrack_max": "Its successor is net.netfilter.nf_conntrack_max.",
    "net.ipv4.netfilter.ip_conntrack_max": "Its successor is net.netfilter.nf_conntrack_max.",
    "net.ipv4.tcp_tw_recycle": "The nearest is net.ipv4.tcp_tw_reuse, which only affects outgoing connections.",
}
# Limits that are only ever raised, whether the plan or the operator sets them.
CEILINGS = {
    *"fs.file-max fs.nr_open kernel.pid_max kernel.threads-max vm.max_map_count vm.min_free_kbytes".split(),
    *(f"net.core.{name}" for name in "somaxconn netdev_max_backlog rmem_max wmem_max".split()),
    *(f"net.ipv4.tcp_{name}" for name in "max_syn_backlog max_orphans max_tw_buckets mem rmem wmem".split()),
    *(f"net.netfilter.nf_conntrack_{name}" for name in ("max", "buckets")),
}


@dataclass(frozen=True)
class Tuning:
    value: int | str
    reason: str
    module: str = ""  # set only where the kernel has this module


def tuning(host: Host, connections: int, *, for_kernel_tls: bool = False) -> dict[str, Tuning]:
    unsent, socket = Tuning(capacity.UNSENT, "a slow client queues kilobytes, not megabytes"), capacity.KERNEL_COST
    if for_kernel_tls:
        unsent = Tuning(kernel_tls.UNSENT, f"{unsent.reason}; with less, the kernel's TLS would stall")
        socket += kernel_tls.COST
    # The kernel's own "pressure" mark is a sixteenth of the RAM.
    pressure = max(connections * socket, host.memory // 16) // PAGE
    window = 32 * MIB if host.link_mbit > 1000 else 16 * MIB
    tracked = power_of_two(max(connections * 4, 262_144))
    return {
        "net.core.somaxconn": Tuning(capacity.backlog(host), "a crowd waits in the accept queue instead of retrying"),
        "net.ipv4.tcp_max_syn_backlog": Tuning(capacity.backlog(host), "as long as the accept queue"),
        "net.core.netdev_max_backlog": Tuning(16384, "bursts of acknowledgements from many clients are not dropped"),
        "net.ipv4.tcp_syncookies": Tuning(1, "keep accepting during a SYN flood"),
        kernel_tls.UNSENT_KEY: unsent,
        "net.ipv4.tcp_wmem": Tuning(f"4096 16384 {window}", "a distant client on a fast link can fill its path"),
        "net.ipv4.tcp_mem": Tuning(
            f"{pressure * 3 // 4} {pressure} {pressure * 3 // 2}",
            f"in pages: {connections:,} connections stay under the pressure mark",
        ),
        "net.ipv4.tcp_max_orphans": Tuning(
            power_of_two(max(connections, 4096)), "a closed socket may still hold the end of a slow download"
        ),
        "net.ipv4.tcp_slow_start_after_idle": Tuning(0, "apt's next file starts at the speed of its last"),
        "net.ipv4.tcp_mtu_probing": Tuning(1, "reach clients behind a path that drops large packets silently"),
        "net.ipv4.tcp_keepalive_time": Tuning(300, "notice a dead peer in minutes, not hours"),
        "net.ipv4.tcp_rfc1337": Tuning(1, "a stray reset can't end TIME_WAIT early"),
        "net.core.default_qdisc": Tuning("fq", "paces each download, and shares the link between them", "sch_fq"),
        "net.ipv4.tcp_congestion_control": Tuning("bbr", "keeps its speed on long paths that lose packets", "tcp_bbr"),
        "net.netfilter.nf_conntrack_max": Tuning(tracked, "if a firewall tracks connections, it never turns one away"),
        "net.netfilter.nf_conntrack_buckets": Tuning(tracked, "one bucket for each tracked connection"),
        "net.netfilter.nf_conntrack_tcp_timeout_established": Tuning(
            7500, "forget a vanished client in hours, not days, but after an idle SSH session's keepalive"
        ),
        "vm.swappiness": Tuning(10, "drop cached files before swapping the server out"),
        "vm.vfs_cache_pressure": Tuning(50, "keep inodes in memory: a sync walks every one"),
        "vm.min_free_kbytes": Tuning(
            min(host.memory // 128, GIB) // KIB, "network buffers are found at once though the page cache is full"
        ),
        "vm.watermark_scale_factor": Tuning(100, "reclaim in the background, before a sender has to wait for it"),
        "kernel.pid_max": Tuning(4_194_304, "every thread takes a process id"),
    }
