"""What a sync replaces or deletes on an exported tree. The fleet scenario restarts NFS under such a file."""

import dataclasses
import os

import pytest
from mirroring import let_pass
from planning import host, member

OLD, NEW = b"o" * (1 << 20), b"n" * (1 << 20)


@pytest.fixture
def exported(mirror):
    mirror.repository = dataclasses.replace(mirror.repository, keeps_retired=6 * 3600)
    mirror.offer({"replaced": OLD, "deleted": OLD, "small": b"old", "other": b""})
    mirror.sync()
    return mirror


def test_a_large_file_stays_on_the_disk_for_the_stated_time(exported, monkeypatch):
    files = [os.open(exported.tree / name, os.O_RDONLY) for name in ("replaced", "deleted", "small")]
    exported.offer({"replaced": NEW, "deleted": None, "small": b"new"})
    for hours, names in ((0, [1, 1, 0]), (6, [1, 1, 0]), (1.1, [0, 0, 0])):
        let_pass(monkeypatch, hours * 3600 - 5)
        exported.sync()
        assert [os.fstat(file).st_nlink for file in files] == names
    assert (exported.tree / "replaced").read_bytes() == NEW
    assert not (exported.tree / "deleted").exists()


@pytest.mark.parametrize(
    ("groups", "seconds"), [({"mirror_nodes": ["a"]}, 0), ({"mirror_storage": ["a"], "mirror_frontends": ["b"]}, 21600)]
)
def test_only_a_tree_with_front_ends_keeps_them(groups, seconds):
    repositories = [{"name": "debian", "upstream": "rsync://up.example/debian"}]
    node = member("a", groups, mirror_repositories=repositories)
    assert node.plan(host()).plans["sync"]["config"]["repositories"][0]["keeps_retired"] == seconds
