---
galaxy_info:
  author: The mirrorsmith.node authors
  description: Find every problem with a mirror's inventory and host before anything changes.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
