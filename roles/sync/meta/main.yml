---
galaxy_info:
  author: The mirrorsmith.node authors
  description: Keep a mirror's repositories in step with their upstreams.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
