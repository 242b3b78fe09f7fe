"""Before bcache starts, the kernel must have unbroken memory for it."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host import memory

# As a node had it when bcache failed: 20 MiB were free, and no run was over 128 KiB.
BROKEN = """\
Node 0, zone      DMA     89     55     48     31     19      8      0      0      0      0      0
Node 0, zone    DMA32    360    468    227     95     45      9      0      0      0      0      0
"""
WHOLE = "Node 0, zone   Normal      5      5      5      5      5      5      5      2      1      1      7\n"


def test_only_long_runs_count():
    assert memory.unbroken(BROKEN) == 0
    assert memory.unbroken(BROKEN + WHOLE) == 32 << 20


@pytest.mark.parametrize(
    ("enough_after", "written"),
    [(0, []), (1, ["compact_memory"]), (3, ["compact_memory", "drop_caches", "compact_memory"])],
)
def test_the_page_cache_is_dropped_only_as_a_last_resort(monkeypatch, enough_after, written):
    done = []
    monkeypatch.setattr(memory, "read", lambda _path: WHOLE if len(done) >= enough_after else BROKEN)
    monkeypatch.setattr(memory.Path, "write_text", lambda path, _text: done.append(path.name))
    memory.defragment(32 << 20)
    assert done == written
