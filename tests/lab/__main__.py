"""The lab's commands, for the Makefile and for Molecule."""

import argparse
import os

from lab.container import Container
from lab.demo import DISKS, demo
from lab.vm import VM


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab", description=__doc__)
    parser.add_argument("command", choices=("create", "destroy", "demo"))
    parser.add_argument("name", nargs="?", default="demo", help='"web" is a container; any other host is a VM')
    arguments = parser.parse_args()
    release = os.environ.get("MIRROR_RELEASE", "13")
    if arguments.command == "demo":
        demo(release)
    elif arguments.command == "destroy":
        (Container if arguments.name == "web" else VM)(arguments.name).destroy()
    elif arguments.name == "web":
        Container("web").create(release, user="admin")
    else:
        VM(arguments.name).create(release, DISKS if arguments.name == "storage" else LAYOUT_DISKS)


LAYOUT_DISKS = {
    **dict.fromkeys(("a1", "a2", "a3", "a4", "b1", "b2", "c1", "c2", "e1", "e2", "e3", "e4", "j1"), "64M"),
    **dict.fromkeys(("h1", "ssd1", "ssd2"), "400M"),
}

if __name__ == "__main__":
    main()
