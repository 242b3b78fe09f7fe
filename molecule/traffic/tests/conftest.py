import shlex
from contextlib import contextmanager

import pytest
from lab.outside import NODE_6, Outside
from lab.shell import wait_for


class Clients:
    """curl on the outside host, from any address."""

    def __init__(self, node):
        self.node, self.lab = node, Outside(node.lab.name)

    def command(self, source, path, options="", scheme="http"):
        target = f"[{NODE_6}]" if ":" in source else self.node.lab.state["address"]
        url = shlex.quote(f"{scheme}://{target}{path}")
        return f"curl -sgk --noproxy '*' --interface {source} --connect-timeout 2 -o /dev/null {options} {url}"

    def get(self, source, path, options="", show="http_code", scheme="http"):
        command = self.command(source, path, f"-w '%{{{show}}}' {options}", scheme)
        return int(self.lab.ssh(command, check=False).stdout)

    def open(self):
        return len(self.node.sh("ss -Htn state established 'sport = :80'").splitlines())

    @contextmanager
    def holding(self, sources, path):
        before = self.open()
        slowly = (f"{self.command(source, path, '--limit-rate 1k')} >/dev/null 2>&1 & echo $!" for source in sources)
        pids = self.lab.ssh("\n".join(slowly)).stdout.decode().split()
        wait_for(lambda: self.open() >= before + len(sources), "the downloads to open", 20)
        try:
            yield
        finally:
            self.lab.ssh(f"kill {' '.join(pids)}")  # It fails if one was cut.
            wait_for(lambda: self.open() <= before, "the downloads to close", 20)


@pytest.fixture(scope="module")
def clients(node):
    return Clients(node)


@pytest.fixture(scope="module", autouse=True)
def files(node):
    node.put_random("large.iso", 40)
    node.put("small", b"small")
