"""Keep a mirror's repositories in step with their upstreams. `sync.py` tells the story of one sync."""

import os

# On a node this package is reached through a link, which an upgrade moves. A run keeps the version that it began with.
__path__ = [os.path.realpath(path) for path in __path__]
