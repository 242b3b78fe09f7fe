"""RPM repositories: repomd.xml lists the metadata, and the primary metadata lists the packages."""

import os
from xml.etree import ElementTree

from ..errors import Unsettled
from ..inspector import Inspector

ENTRY = r"(?:^|/)repodata/repomd\.xml$"
TOP = r"(?:^|/)repodata/repomd\.xml[^/]*$"
INDEX = r"(?:^|/)repodata/"
ELSEWHERE = "{http://www.w3.org/XML/1998/namespace}base"


def check(tree: Inspector, top: str) -> None:
    root = os.path.dirname(os.path.dirname(top))
    with tree.read(top) as stream:
        entries = ElementTree.parse(stream).findall("{*}data")
    if not any(entry.get("type") == "primary" for entry in entries):
        raise Unsettled(f"{top} lists no primary metadata")
    for entry in entries:
        path = os.path.join(root, _child(entry, "location").attrib["href"])
        size, checksum = entry.findtext("{*}size"), _child(entry, "checksum")
        if tree.expect(top, path, int(size) if size else None):
            algorithm = {"sha": "sha1"}.get(checksum.attrib["type"], checksum.attrib["type"])
            tree.expect_digest(top, path, algorithm, (checksum.text or "").strip())
            if entry.get("type") == "primary":
                _check_packages(tree, path, root)


def _check_packages(tree: Inspector, index: str, root: str) -> None:
    with tree.read(index) as stream:
        for _event, element in ElementTree.iterparse(stream):
            if element.tag.rpartition("}")[2] == "package":
                location, size = _child(element, "location"), _child(element, "size")
                if ELSEWHERE not in location.attrib:
                    tree.expect(index, os.path.join(root, location.attrib["href"]), int(size.attrib["package"]))
                element.clear()


def _child(element: ElementTree.Element, name: str) -> ElementTree.Element:
    if (child := element.find(f"{{*}}{name}")) is None:
        raise KeyError(name)
    return child
