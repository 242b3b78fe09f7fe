---
# Two containers: a node, and an edge in front of it.
scenario:
  name: edge
