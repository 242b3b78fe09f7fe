---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
preflight_install_python: true
