"""Debian's own installer, on a VM that starts with blank disks."""
