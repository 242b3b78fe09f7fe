---
galaxy_info:
  author: The mirrorsmith.node authors
  description: List a new server's disks, and write a first inventory.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
