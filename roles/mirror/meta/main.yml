---
galaxy_info:
  author: The mirrorsmith.node authors
  description: The site variables of a mirror, which every other role refers to.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies: []
