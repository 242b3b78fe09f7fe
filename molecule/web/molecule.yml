---
# A bare container, reached through sudo, with no Python and no Mitogen: installing and serving.
scenario:
  name: web
