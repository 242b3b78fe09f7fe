"""An index is a stranger's text. A reader finds exactly what is listed, and refuses the rest in bounded memory."""

import gzip
import lzma
import tracemalloc

import pytest
from archives import SHAPES, apt, packed_index_of, pacman, rpm, sha256, suite
from hypothesis import given, settings
from hypothesis import strategies as st
from mirroring import Mirror

from mirrorctl.checking.digests import Digests
from mirrorctl.checking.verify import Verifier, parts_in
from mirrorctl.checking.view import View
from mirrorctl.layouts.apt_files import pool_files
from mirrorctl.layouts.inspector import MIB, Inspector


def with_index(shape, data):
    """An archive whose release file vouches for this index."""
    if shape is rpm:
        return rpm(1, primary=data)
    if shape is pacman:
        return {**pacman(1), "core/core.db.tar.gz": data}
    return suite("dists/stable", {"main/binary-all/Packages.gz": data})


def judged(mirror, files):
    mirror.upstream = mirror.tree  # Straight into the tree.
    mirror.offer_only(files)
    (part,) = parts_in(mirror.repository)
    return Verifier(mirror.repository, View(mirror.repository), part, Digests()).judge().flaw


@pytest.fixture(scope="module")
def mirrors(tmp_path_factory, daemon):
    return {
        shape: Mirror(tmp_path_factory.mktemp("readers"), daemon, layout=SHAPES[shape]) for shape in (apt, rpm, pacman)
    }


@pytest.mark.parametrize("shape", [apt, rpm, pacman])
def test_an_index_with_no_end_of_line_is_refused_in_little_memory(mirrors, shape):
    endless = gzip.compress(b"<a><b>") + gzip.compress(b"x" * MIB) * 256
    tracemalloc.start()
    flaw = judged(mirrors[shape], with_index(shape, endless))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (flaw.cause, "over the limit of 8.0 MiB" in flaw.detail) == ("an index is too large", True)
    assert peak < 40 * MIB


def test_an_index_that_unpacks_without_end_is_refused(mirrors):
    flaw = judged(mirrors[apt], with_index(apt, gzip.compress((b"A: " + b"b" * 4091 + b"\n\n") * 256) * 100))
    assert "unpacks to more than its limit of 64.0 MiB" in flaw.detail


def test_xml_that_expands_itself_is_refused(mirrors):
    text = b'<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'
    assert "declares entities" in judged(mirrors[rpm], with_index(rpm, text)).detail


@settings(max_examples=100)
@given(st.sampled_from([apt, rpm, pacman]), st.lists(st.tuples(st.integers(0, 600), st.binary(max_size=4)), max_size=4))
def test_no_damage_to_an_index_ends_in_a_traceback(mirrors, shape, edits):
    files = shape(1)
    packed = files[packed_index_of(files)]
    text = bytearray(lzma.decompress(packed) if shape is apt else gzip.decompress(packed))
    for place, data in edits:
        start = place % min(len(text), 300) + (512 if shape is pacman else 0)
        text[start : start + 2] = data
    flaw = judged(mirrors[shape], {"pool/p_1.deb": b"x", **with_index(shape, gzip.compress(text))})
    assert edits or flaw is None
    assert flaw is None or flaw.detail


NAMES = st.text("abc/._+~- ", min_size=1, max_size=12).map(lambda name: f"p{name}x")
SPELLINGS = st.sampled_from([str, str.lower, str.upper])


@settings(max_examples=50)
@given(
    st.lists(st.tuples(NAMES, st.integers(0, 10**12), SPELLINGS, st.permutations(range(4)))),
    st.sampled_from(["\n", "\r\n"]),
    st.integers(2, 4),
)
def test_packages_are_read_however_their_fields_are_spelled(mirrors, packages, newline, gap):
    def stanza(name, size, spell, order):
        fields = [("Filename", name), ("Size", size), ("SHA256", sha256(b"")), ("Description", f"x{newline} Size: 1")]
        return newline.join(f"{spell(fields[at][0])}: {fields[at][1]}" for at in order)

    mirror = mirrors[apt]
    (mirror.tree / "Packages").write_bytes((newline * gap).join(stanza(*each) for each in packages).encode())
    listed = pool_files(Inspector(mirror.repository, View(mirror.repository)), "Packages")
    assert [each[1:] for each in listed] == [(name, size, "sha256", sha256(b"")) for name, size, *_ in packages]
