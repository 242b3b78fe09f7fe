"""The back-end becomes a node that serves: first with its sync host, and then alone."""

import pytest
import yaml
from lab.playbook import mitogen, play

pytestmark = pytest.mark.spoils_hosts


@pytest.fixture
def rebuild(fleet, tmp_path):
    whole = yaml.safe_load((fleet.store.inventory / "hosts.yml").read_text())
    store, sync = whole["mirror_storage"]["hosts"]["store"], whole["mirror_sync"]["hosts"]["sync"]
    for name, variables in (("store", store), ("sync", sync)):
        variables["ansible_ssh_common_args"] = f"-F '{getattr(fleet, name).lab.ssh_config}'"
    store["mirror_repositories"] = sync.pop("mirror_repositories")

    def run(*, with_sync_host, **variables):
        groups = {"all": whole["all"], "mirror_nodes": {"hosts": {"store": store}}}
        groups |= {"mirror_sync": {"hosts": {"sync": sync}}} if with_sync_host else {}
        (tmp_path / "hosts.yml").write_text(yaml.safe_dump(groups))
        settings = {"mirror_protocols": "http", **variables}
        built = play("mirrorsmith.node.site", [tmp_path / "hosts.yml"], settings, env=mitogen())
        assert built.ok, built.output[-2000:]
        return built.output

    return run


def test_a_node_is_synced_by_its_sync_host_under_new_ids_and_through_the_firewall(fleet, rebuild):
    for front in fleet.fronts:
        front.lab.cut_power()
    fleet.sync.sh(
        "systemd-run --collect --unit mirror-check.busy.service --uid mirror-sync sleep 3000"
    )  # as a long check is
    rebuild(with_sync_host=True, sync_uid=50900, mirror_firewall=True)
    assert fleet.store.sh("exportfs").split() == ["/srv/mirror", "10.9.0.2"]
    fleet.upstream.publish()
    fleet.sync.sh("mirrorctl sync")
    assert fleet.store.sh("find /srv/mirror/debian -printf '%U:%G\\n' | sort -u") == "50900:50900"
    assert fleet.upstream.installed_by(fleet.sync.lab, "http://10.9.0.1") == fleet.upstream.version


def test_an_export_of_the_operators_own_stays_beside_ours(fleet, rebuild):
    fleet.store.sh("mkdir /srv/theirs && echo theirs >/srv/theirs/file")
    fleet.store.sh("echo '/srv/theirs 10.9.0.2(ro,no_subtree_check)' >>/etc/exports && exportfs -ra")
    assert "/etc/exports exports /srv/theirs too" in rebuild(with_sync_host=True, sync_uid=50900)
    assert fleet.sync.sh("mount -t nfs 10.9.0.1:/srv/theirs /mnt && cat /mnt/file && umount /mnt") == "theirs"
    fleet.sync.sh("mirrorctl sync")


def test_without_the_sync_host_our_export_alone_is_withdrawn(fleet, rebuild):
    fleet.sync.lab.cut_power()
    rebuild(with_sync_host=False)
    assert fleet.store.sh("exportfs").split() == ["/srv/theirs", "10.9.0.2"]
    assert "debian: ok" in fleet.store.sh("mirrorctl check")
