---
galaxy_info:
  author: The mirrorsmith.node authors
  description: Cut off a site whose links pull too much of one file.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
