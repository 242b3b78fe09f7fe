"""The lab's commands, for the Makefile and for Molecule."""

import argparse
import os

from lab import demo, images, layouts
from lab.container import Container
from lab.vm import VM


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab", description=__doc__)
    parser.add_argument("command", choices=("create", "destroy", "demo", "images"))
    parser.add_argument("name", nargs="?", default="demo", help='"web" and "bench" are containers')
    arguments = parser.parse_args()
    release = os.environ.get("MIRROR_RELEASE", "13")
    if arguments.command == "demo":
        demo.demo(release)
    elif arguments.command == "images":
        for each in images.SUITES:
            images.container_image(each)
            images.vm_image(each)
    elif arguments.command == "destroy":
        (Container if arguments.name in ("web", "bench") else VM)(arguments.name).destroy()
    elif arguments.name == "web":
        Container("web").create(release, user="admin")
    else:
        VM(arguments.name).create(release, demo.DISKS if arguments.name == "storage" else layouts.DISKS)


if __name__ == "__main__":
    main()
