---
# A VM with blank disks, and Debian's own installer. MIRROR_FIRMWARE is uefi or bios.
scenario:
  name: installer
  # The inventory is the one that a test has discover write.
  test_sequence: [destroy, create, verify, destroy]
