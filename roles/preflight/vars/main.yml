---
__preflight_install_command: >-
  apt-get update -qq &&
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=300
  python3 python3-apt
