"""Where in the chassis a disk is, as far as the kernel knows."""

from pathlib import Path


def place_of(name: str, sysfs: Path = Path("/sys")) -> tuple[str, str]:
    """The enclosure and the slot of a disk such as "sdb" or "nvme0". Either may be empty."""
    # The ses driver links a disk to its bay, which is a directory in its enclosure's.
    for link in (sysfs / "block" / name / "device").glob("enclosure_device:*"):
        bay = link.resolve()
        number = _text(bay / "slot")
        return _text(bay.parent / "id") or bay.parent.name, number if number.isdigit() else bay.name
    if address := _text(sysfs / "class/nvme" / name / "address"):
        for slot in (sysfs / "bus/pci/slots").glob("*"):
            if _text(slot / "address") == address.rpartition(".")[0]:
                return "", slot.name
    return "", ""


def _text(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""
