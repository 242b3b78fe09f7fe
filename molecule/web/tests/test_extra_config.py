"""Lines of the operator's own are put in force, and a bad one changes nothing."""

from lab import http
from lab.extra_config import LINES


def test_a_good_line_is_in_force_and_a_bad_one_leaves_the_server_and_its_files_as_they_were(node, big):
    name, lines, tag = f"{node.server}_extra_config", LINES[node.server], f"--tags={node.server}"
    download = http.SlowDownload(node.url, "/big.iso")
    node.play("site", tag, mirror_hotlink=True, **{name: lines.adds_header})
    assert node.get("/").headers["X-Own"] == "{ yes }"
    state = f"find /etc/mirror -type f -exec sha256sum {{}} +; systemctl show -p MainPID 'mirror-{node.server}*' | sort"
    before = node.sh(state)
    for bad in ("} no such thing", lines.unknown_directive):
        output = node.play("site", tag, ok=False, mirror_listing_footer="New", **{name: [bad]}).output
        assert "the server and its files are as they were" in " ".join(output.split())
        assert node.sh(state) == before
    assert (node.get("/").headers["X-Own"], download.finish()) == ("{ yes }", big)
    node.play("site", tag)
    assert "X-Own" not in node.get("/").headers
