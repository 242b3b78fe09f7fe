"""What a node stores must open in every later release. A value here changes only with a migration."""

import pytest
from ansible_collections.mirrorsmith.node.plugins.module_utils.host.system import HostError
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage import model
from ansible_collections.mirrorsmith.node.plugins.module_utils.storage.state import State


def test_the_marks_on_disk():
    assert model.Volume("/srv/mirror", [], "").label == "msmith-44ddf"
    assert model.Volume("/var/cache/mirror/http", [], "").label == "msmith-cache"
    assert (model.CACHE_SET_PREFIX, model.FSTAB_MARK) == ("6d736d69-7468", "x-mirrorsmith")


def test_state_of_format_1_opens(tmp_path):
    (tmp_path / "state").write_text('{"format": 1, "names": {"/dev/sdb": "/dev/disk/by-id/a"}, "wipes": {"a": 2}}')
    assert State.load(tmp_path / "state") == State({"/dev/sdb": "/dev/disk/by-id/a"}, {"a": 2})


@pytest.mark.parametrize(("text", "reason"), [('{"format": 2}', "later release"), ('{"form', "damaged")])
def test_other_state_is_refused(tmp_path, text, reason):
    (tmp_path / "state").write_text(text)
    with pytest.raises(HostError, match=reason):
        State.load(tmp_path / "state")
