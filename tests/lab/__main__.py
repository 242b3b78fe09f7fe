"""The lab's commands, for the Makefile and for Molecule."""

import argparse

from lab import demo, images, outside, peer, scenarios


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lab", description=__doc__)
    parser.add_argument("command", choices=("create", "destroy", "demo", "images"))
    parser.add_argument("name", nargs="?", default="demo", help="a scenario, demo or bench")
    arguments = parser.parse_args()
    if arguments.command == "demo":
        demo.demo(scenarios.release())
    elif arguments.command == "images":
        images.container_image(peer.RELEASE, images.PEER)
        images.container_image(outside.RELEASE, images.OUTSIDE)
        for each in images.SUITES:
            images.container_image(each)
            images.vm_image(each)
    elif arguments.command == "destroy":
        scenarios.destroy(arguments.name)
    else:
        scenarios.create(arguments.name)


if __name__ == "__main__":
    main()
