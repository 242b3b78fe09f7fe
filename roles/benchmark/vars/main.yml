---
__benchmark_packages:
  storage: [fio]
  web: [wrk]
# A minimal Debian with a root login has no sudo.
__benchmark_root_logins: >-
  {{ __benchmark_logins.results | selectattr('rc', 'eq', 0) | map(attribute='__benchmark_item') }}
