"""Promise 6: a published index never names a missing file."""

import gzip
import hashlib
import io
import lzma
import tarfile
import time
from itertools import count

import pytest
from mirrorctl import service
from mirrorctl.check import check
from mirrorctl.survey import Changes
from mirroring import snapshot


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def apt(version, suite="stable"):
    package, source = f"pool/p_{version}.deb", f"p_{version}.dsc"
    packages = f"Package: p\nDescription: x\n Filename: not/this\nFilename: {package}\nSize: {version}\n".encode()
    sources = f"Package: p\nDirectory: pool\nChecksums-Sha256:\n 00 3 {source}\n".encode()
    indexes = {"main/binary-all/Packages.xz": lzma.compress(packages), "main/source/Sources": sources}
    indexes["main/binary-all/Release"] = b"Component: main\n"
    listed = {**indexes, "main/binary-all/Packages": packages}
    rows = "".join(f" {sha256(data)} {len(data)} {name}\n" for name, data in listed.items())
    release = f"Components: main contrib\nSHA256:\n{rows}"
    signed = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n{release}-----BEGIN PGP SIGNATURE-----\n\nx\n"
    indexes.update({"Release": release.encode(), "InRelease": signed.encode()})
    files = {f"dists/{suite}/{name}": data for name, data in indexes.items()}
    return {package: b"x" * version, f"pool/{source}": b"dsc", **files}


def rpm(version):
    package = f"Packages/p-{version}.rpm"
    entry = f'<package><size package="{version}"/><location href="{package}"/></package>'
    primary = gzip.compress(f'<metadata xmlns="common">{entry}</metadata>'.encode())
    name = f"repodata/{sha256(primary)}-primary.xml.gz"
    data = f'<checksum type="sha256">{sha256(primary)}</checksum><location href="{name}"/><size>{len(primary)}</size>'
    top = f'<repomd xmlns="repo"><data type="primary">{data}</data></repomd>'.encode()
    return {
        f"9/{path}": data for path, data in {package: b"x" * version, name: primary, "repodata/repomd.xml": top}.items()
    }


def pacman(version):
    package, archive = f"p-{version}.pkg.tar.zst", io.BytesIO()
    description = f"%FILENAME%\n{package}\n\n%CSIZE%\n{version}\n".encode()
    with tarfile.open(fileobj=archive, mode="w:gz") as database:
        member = tarfile.TarInfo("p/desc")
        member.size = len(description)
        database.addfile(member, io.BytesIO(description))
    files = {f"core/{package}": f"../pool/{package}", "core/core.db": "core.db.tar.gz"}
    return {f"pool/{package}": b"x" * version, **files, "core/core.db.tar.gz": archive.getvalue()}


@pytest.fixture(params=[apt, rpm, pacman])
def build(request, mirror):
    mirror.configure(layout=request.param.__name__)
    mirror.offer(request.param(1))
    mirror.sync()
    mirror.assert_identical()
    return request.param


def package_of(files):
    return next(iter(files))


@pytest.mark.parametrize(("content", "reason"), [(None, "which is missing"), (b"wrong", "at 2 bytes, but it has 5")])
def test_an_index_ahead_of_its_package_is_held_back(mirror, build, content, reason):
    before, new = snapshot(mirror.tree), build(2)
    mirror.offer_only({**new, package_of(new): content})
    assert reason in mirror.sync(ok=False)
    assert snapshot(mirror.tree) == before
    mirror.offer({package_of(new): b"xx"})
    assert package_of(new) not in before
    mirror.sync()
    assert snapshot(mirror.upstream).items() <= snapshot(mirror.tree).items()


def test_a_damaged_index_is_held_back(mirror, build):
    before, new = snapshot(mirror.tree), build(2)
    index = next(path for path in new if path.endswith((".xz", ".gz")))
    for damaged in (new[index][:-9], bytes(len(new[index])), b""):
        mirror.offer_only({**new, index: damaged})
        assert "the old indexes stay" in mirror.sync(ok=False)
        assert snapshot(mirror.tree) == before


def test_a_package_stays_while_an_index_names_it(mirror, build):
    mirror.configure(layout=build.__name__, grace="0")
    mirror.offer({package_of(build(1)): None})
    assert "which is missing" in mirror.sync(ok=False)
    assert (mirror.tree / package_of(build(1))).exists()


def test_old_packages_go_after_their_grace(mirror, build, monkeypatch):
    old, now = mirror.tree / package_of(build(1)), time.time()
    mirror.offer_only(build(2))
    for hours, kept in ((0, True), (23, True), (25, False)):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        mirror.sync()
        assert old.exists() == kept
    mirror.assert_identical()


def test_a_package_that_comes_back_is_no_longer_doomed(mirror, build, monkeypatch):
    now = time.time()
    for hours, version in ((0, 2), (1, 1), (30, 2)):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        mirror.offer_only(build(version))
        mirror.sync()
    assert (mirror.tree / package_of(build(1))).exists()


def test_an_excluded_package_need_not_be_there(mirror, build):
    mirror.configure(layout=build.__name__, exclude="p?2.*")
    mirror.offer_only(build(2))
    mirror.sync()
    assert not (mirror.tree / package_of(build(2))).exists()


def test_check_finds_damage_and_a_sync_mends_it(mirror, build):
    (mirror.tree / package_of(build(1))).unlink()
    done = mirror.command("check")
    assert (done.returncode, "which is missing" in done.stderr) == (1, True)
    mirror.sync()
    assert mirror.command("check").returncode == 0


def test_the_wrong_layout_is_named(mirror):
    mirror.configure(layout="rpm")
    mirror.offer(apt(1))
    assert "not a repository of layout rpm" in mirror.sync(ok=False)


def test_an_upstream_that_lacks_an_architecture_needs_partial(mirror):
    mirror.configure(layout="apt")
    mirror.offer({**apt(1), "dists/stable/main/binary-all": None})
    assert "partial: true" in mirror.sync(ok=False)
    mirror.configure(layout="apt", partial="yes")
    mirror.sync()
    mirror.assert_identical()


def test_a_release_moves_the_stable_link(mirror):
    mirror.configure(preset="debian", grace="0", trace="none")
    mirror.offer({**apt(1, "old"), "dists/stable": "old"})
    mirror.sync()
    mirror.offer_only({**apt(2, "new"), "dists/stable": "new"})
    mirror.sync()
    assert (mirror.tree / "dists/stable/Release").read_bytes() == apt(2)["dists/stable/Release"]
    assert "Suites: new\nComponents: main contrib\n" in (mirror.site.root / ".mirror/index.html").read_text()


def test_after_a_kill_at_any_change_the_tree_is_valid_and_the_next_run_completes_it(mirror, build):
    mirror.configure(layout=build.__name__, grace="0")
    for number in count(1):
        mirror.offer_only(build(number + 1))
        killed = mirror.sync_killed(r"^\w+ os\.(rename|remove|symlink) /", number)
        service.settle(mirror.site, mirror.repository)
        assert check(mirror.repository, Changes(), [], {})
        mirror.sync()
        mirror.assert_identical()
        if not killed:
            break
    assert number > 8
