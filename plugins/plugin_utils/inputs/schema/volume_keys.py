"""The keys of an entry in mirror_volumes."""

from .. import kinds
from ..disks import mount_option, raid_level
from ..setting import Setting

path = Setting("path", kinds.TREE, None, "Where it is mounted. With none, at the root of the tree.")
disks = Setting("disks", kinds.DISKS, [], "The volume's devices.")
spares = Setting("spares", kinds.DISKS, [], "Hot spares for the array.")
raid = Setting(
    "raid",
    kinds.text("none, 0, 1, 5, 6 or 10", raid_level),
    None,
    "The RAID level. With no value, one disk gets no array, two get RAID-1, three RAID-5 and more RAID-6. An "
    "existing array keeps its level.",
)
filesystem = Setting("filesystem", kinds.choice("xfs", "ext4", "ext3"), "xfs", "The filesystem of a new volume.")
stripe_unit = Setting(
    "stripe_unit", kinds.PAGES, None, "The chunk size of a hardware RAID volume, or of a new md array, such as `256K`."
)
stripe_width = Setting("stripe_width", kinds.count(1, 256), None, "The number of data disks in a hardware RAID volume.")
journal = Setting("journal", kinds.DISK, None, "A device for the external journal of a new ext3 or ext4 filesystem.")
cache_ready = Setting(
    "cache_ready", kinds.SWITCH, False, "Whether to prepare a new volume for a block cache that is added later."
)
options = Setting(
    "options", kinds.words("mount options", mount_option), [], "Further mount options, which apply from the next mount."
)

ALL = [each for each in list(globals().values()) if isinstance(each, Setting)]
