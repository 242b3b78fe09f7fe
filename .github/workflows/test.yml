---
name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        target:
          - check
          - release
          - scenario-default-13
          - scenario-web-13-lighttpd
          - scenario-web-12-apache
          - scenario-web-13-nginx
          - scenario-sync-13-lighttpd
          - scenario-edge-13-lighttpd
          - scenario-traffic-13-lighttpd
          - scenario-stranger-13
          - scenario-storage-13-lighttpd
          - scenario-arrays-13-apache
          - scenario-fleet-13-lighttpd
          - scenario-installer-13 MIRROR_FIRMWARE=uefi
          - scenario-installer-13 MIRROR_FIRMWARE=bios
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # A test upgrades a node from the first release.
          persist-credentials: false
      - run: make ${{ matrix.target }}
