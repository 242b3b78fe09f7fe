"""What a node stores must open in every later release. A value here changes only with a migration."""

import time

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host import mounts
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.system import HostError
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage import model
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.state import State
from mirroring import let_pass

from mirrorctl import state
from mirrorctl.errors import SyncError


def test_the_marks_on_disk():
    assert model.Volume("/srv/mirror", [], "").label == "msmith-44ddf"
    assert model.Volume("/var/cache/mirror/http", [], "").label == "msmith-cache"
    assert (model.CACHE_SET_PREFIX, mounts.OUR_MARK) == ("6d736d69-7468", "x-mirrorsmith")


def test_state_of_format_1_opens(tmp_path):
    (tmp_path / "state").write_text('{"format": 1, "names": {"/dev/sdb": "/dev/disk/by-id/a"}, "wipes": {"a": 2}}')
    assert State.load(tmp_path / "state") == State({"/dev/sdb": "/dev/disk/by-id/a"}, {"a": 2})


@pytest.mark.parametrize(("text", "reason"), [('{"format": 2}', "later release"), ('{"form', "damaged")])
def test_other_state_is_refused(tmp_path, text, reason):
    (tmp_path / "state").write_text(text)
    with pytest.raises(HostError, match=reason):
        State.load(tmp_path / "state")


def test_sync_state_of_format_1_opens(mirror, monkeypatch):
    mirror.configure(grace="1h")
    mirror.offer({"moved": b"new", "kept": b"x"})
    work = mirror.tree / ".~tmp~"
    (work / "new").mkdir(parents=True)
    (work / "new/staged").write_text("half published")
    (mirror.tree / "old").write_text("doomed long ago")
    (mirror.tree / "recent").write_text("still in its grace")
    (work / "journal.json").write_text('{"format": 1, "steps": [["make", "d", 493], ["move", "staged"]]}')
    (work / "ledger.json").write_text(
        '{"format": 1, "settings": "", "trace": "", "surveyed": 1.5, "scopes": {}, '
        f'"doomed": {{"old": 1.5, "recent": {time.time() - 3000}}}}}'
    )
    (mirror.repository.home / "state.json").write_text(
        '{"format": 1, "result": "ok", "message": "Fine.", "started": 1, "finished": 2, "succeeded": 2, "files": 3, '
        '"size": 4096, "refused_deletions": 0, "tops": []}'
    )
    assert "4.0 KiB  Fine." in mirror.command("status").stdout
    mirror.sync()
    assert {path.name for path in mirror.tree.iterdir()} == {".~tmp~", "d", "kept", "moved", "recent", "staged"}
    let_pass(monkeypatch, 700)
    mirror.sync()
    assert not (mirror.tree / "recent").exists()


@pytest.mark.parametrize(("text", "reason"), [('{"format": 3}', "later release"), ('{"form', "damaged")])
def test_other_sync_state_is_refused(tmp_path, text, reason):
    (tmp_path / "state").write_text(text)
    with pytest.raises(SyncError, match=reason):
        state.State.load(tmp_path / "state")
