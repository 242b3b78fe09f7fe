"""Mounts that the operator makes. The arrays scenario shows them at work."""

from planning import host, plan, problem


def test_a_required_mount_holds_back_every_service_and_the_sync():
    repositories = [{"name": "debian", "upstream": "rsync://up.example/debian"}]
    on = host(surveyed=True, mounts=["/", "/tank", "/tank/mirror/debian"])
    settings = {
        "mirror_root": "/tank/mirror",
        "mirror_repositories": repositories,
        "mirror_protocols": "http rsync ftp",
    }
    plans = plan(on, mirror_required_mounts="/tank/, /tank/mirror/debian", **settings).plans
    for role in ("web", "rsyncd", "ftp", "sync"):
        assert plans[role]["mount_units"] == ["tank.mount", "tank-mirror-debian.mount"]
    assert plans["sync"]["config"]["repositories"][0]["mounts"] == ["/tank", "/tank/mirror/debian"]


def test_a_required_mount_outside_the_tree_is_refused():
    assert "/tank holds no part of the tree" in problem(mirror_required_mounts="/tank")
