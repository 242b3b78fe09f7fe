---
galaxy_info:
  author: The mirrorsmith.node authors
  description: Read a mirror's plan back from the live system, and download from it.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
