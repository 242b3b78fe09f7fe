---
namespace: mirrorsmith
name: node
version: 0.2.0
readme: README.md
authors:
  - The mirrorsmith.node authors
description: Turn a bare Debian server into a public download mirror, and prove that it works.
license:
  - Apache-2.0
tags:
  - infrastructure
  - linux
  - storage
  - debian
  - mirror
repository: https://github.com/mirrorsmith/node
dependencies: {}
build_ignore:
  - .*
  - "*.tar.gz"
  - "*/__pycache__"
  - Makefile
  - ansible.cfg
  - benchmarks
  - discovered.yml
  - group_vars
  - inventories
  - mirrorctl/presets
  - molecule
  - pyproject.toml
  - requirements-dev.txt
  - tests/bench
  - tests/lab
  - tests/output
  - tests/unit
