"""How many copies a crowd on one cold file pulls from an edge's origin."""

from lab.shell import say

from bench.node import Node, script

CLIENTS = 100
# apache_fill_wait, and the seconds that the origin takes to send the file.
CASES = [("0s", 2), ("8s", 2), ("8s", 20), ("30s", 20)]


def benchmark(release: str) -> bool:
    """Print the results, and return whether a file that comes within the wait is pulled once."""
    node, copies = Node(), {}
    say(f"Sending {CLIENTS} clients for a cold file to a Debian {release} edge")
    try:
        node.create(release)
        node.inventory.write_text(node.inventory.read_text().replace("mirror_nodes", "mirror_edges"))
        for wait, seconds in CASES:
            # The origin runs only while the crowd does, so there is none for verify to ask.
            settings = {"mirror_origin": "127.0.0.1:8080", "mirror_downloads": 500, "apache_fill_wait": wait}
            node.configure("--skip-tags=verify", **settings)
            copies[wait, seconds] = float(script(node, "stampede.py", f"{CLIENTS} {seconds}"))
    finally:
        node.destroy()
    print("| `apache_fill_wait` | The file takes | Copies from the origin |\n|---|---|---|")
    for (wait, seconds), number in copies.items():
        print(f"| {wait} | {seconds} s | {number:g} |")
    return all(number == 1 for (wait, seconds), number in copies.items() if int(wait[:-1]) > seconds)
