---
# For ansible-test. Debian 12 has Python 3.11.
modules:
  python_requires: ">=3.11"
