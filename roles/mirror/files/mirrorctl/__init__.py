"""Keep a mirror's repositories in step with their upstreams. `sync.py` tells the story of one sync."""
