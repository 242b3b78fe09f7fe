---
# A bare container that syncs from a second one, which also has the real clients: syncing and every protocol.
scenario:
  name: sync
