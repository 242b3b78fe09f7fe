"""The benchmark playbook, from a second host."""

import json

import pytest
from lab import http
from lab.container import Container
from lab.images import LOAD
from lab.shell import wait_for

pytestmark = pytest.mark.slow

SCRATCH = "/srv/mirror/.benchmark-mirrorsmith"


@pytest.fixture(scope="module")
def benchmark(node, tmp_path_factory):
    folder, client = tmp_path_factory.mktemp("benchmark"), Container("web-client")
    client.packages = [*LOAD, "rsync"]
    client.create("13")
    (folder / "client.ini").write_text(f"client ansible_user=root ansible_ssh_common_args='-F {client.ssh_config}'")
    small = {"benchmark_step_time": "1s", "benchmark_size": "64M", "benchmark_readers": 4, "benchmark_downloads": 300}

    def play(*arguments, **variables):
        variables = {**small, "benchmark_client": "client", "benchmark_reports": str(folder), **variables}
        return node.play("benchmark", f"--inventory={folder}/client.ini", *arguments, **variables).output

    play.folder = folder
    yield play
    client.destroy()


def is_clean(host):
    return not host.file(SCRATCH).exists and "benchmark" not in host.check_output("systemctl list-timers --all")


def test_a_node_at_work_is_refused(node, host, benchmark):
    digest = node.put_random("wanted.iso", 20)
    download = http.SlowDownload(node.url, "/wanted.iso")
    assert "is connected" in benchmark(ok=False)
    assert download.finish() == digest
    wait_for(lambda: host.file("/var/log/mirror/access.log").contains("wanted.iso"), "the log", 20)
    assert "made a request in the last 5 minutes" in benchmark(ok=False)
    assert "19 steps" in benchmark("--check")
    assert is_clean(host)
    node.sh("truncate --size 0 /var/log/mirror/access.log")


def test_a_run_is_reported_and_the_next_is_compared_with_it(node, host, benchmark):
    assert "18 of 19: Slow downloads" in benchmark(benchmark_label="before")
    (data,) = benchmark.folder.glob("*before.json")
    figures = {(each["chart"], each["case"]): each["value"] for each in json.loads(data.read_text())["figures"]}
    assert figures["Slow downloads", "held"] == 300
    assert figures["Failed requests", "Slow downloads"] == 0
    assert figures["Failed requests", "A rising load of 1 KiB requests, 1 at once"] == 0
    assert [key for key, value in figures.items() if not value and key[0] != "Failed requests"] == []
    assert is_clean(host)
    assert not host.service("fio").is_enabled

    benchmark(
        benchmark_label="after", benchmark_parts="storage", benchmark_allow_busy=True, benchmark_compare=str(data)
    )
    (page,) = benchmark.folder.glob("*after.html")
    assert "before and after" in page.read_text()
    assert "%)</text>" in page.read_text()


def test_a_mirrors_day_only_reads_the_tree(node, benchmark):
    for number in range(30):
        node.put(f"pool/a+b {number}.deb", bytes(1000 * number + 1))
    changes = "find /srv/mirror -printf '%p %C@\\n'"
    before = node.sh(changes)
    benchmark(benchmark_label="day", benchmark_parts="day", benchmark_allow_busy=True)
    (data,) = benchmark.folder.glob("*day.json")
    figures = {each["chart"]: each["value"] for each in json.loads(data.read_text())["figures"]}
    assert (figures["A mirror's day"] > 1, figures["A mirror's day: p99"] > 0, figures["Failed requests"]) == (
        True,
        True,
        0,
    )
    assert node.sh(changes) == before


def test_a_failure_leaves_nothing_behind(node, host, benchmark):
    assert "over half of the" in benchmark(ok=False, benchmark_size="9P", benchmark_allow_busy=True)
    node.sh(f"systemctl stop {node.unit}")
    output = benchmark(ok=False, benchmark_parts="web", benchmark_allow_busy=True)
    node.sh(f"systemctl start {node.unit}")
    assert "The client could not fetch" in output
    assert "2 of 9" not in output
    assert is_clean(host)


def test_the_node_cleans_up_by_itself_if_the_controller_does_not(node, host, tmp_path):
    step = {"name": "create", "arguments": {"root": "/srv/mirror", "readers": 0, "each": 0, "lifetime": 15}}
    tasks = [{"mirrorsmith.node.benchmark_step": step}, {"ansible.builtin.command": f"ls {SCRATCH}/1k"}]
    (tmp_path / "cut.yml").write_text(json.dumps([{"hosts": "node", "become": True, "tasks": tasks}]))
    node.play(str(tmp_path / "cut.yml"))
    wait_for(lambda: is_clean(host), "the scratch files to go", 60)
