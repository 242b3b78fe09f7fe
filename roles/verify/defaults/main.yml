---
verify_strict: true
