---
# Written by `make docs` from the schema in plugins/plugin_utils/inputs.
verify_strict: true
