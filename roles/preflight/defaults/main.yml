---
preflight_install_python: true
