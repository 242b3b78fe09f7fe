---
__filesystem_packages:
  xfs: [xfsprogs]
  ext4: [e2fsprogs]
  ext3: [e2fsprogs]
