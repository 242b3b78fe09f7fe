---
galaxy_info:
  author: The mirrorsmith.node authors
  description: Measure a mirror's storage and web server, and write a report.
  license: Apache-2.0
  min_ansible_version: "2.19"
  platforms:
    - name: Debian
      versions: [bookworm, trixie]
dependencies:
  - role: mirrorsmith.node.mirror
