"""The health of the disks and arrays: what they report, their self-tests and their metrics."""
