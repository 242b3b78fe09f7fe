---
mirror_nodes:
  vars:
    mirror_name: node.test
    mirror_downloads: 2000
    mirror_protocols: [http, https, rsync, ftp]
    tls_certificate: /usr/local/lab/node.crt
    tls_key: /usr/local/lab/node.key
    sync_parallel: 3
    sync_trace_fields:
      maintainer: Zoë <mirror@example.org>
    mirror_repositories:
      - name: debian
        upstream: rsync://upstream.test/open/debian
        bandwidth: 200 KiB/s
        timeout: 8s
        schedule: manual
      - name: rpms
        upstream: upstream.test::open/rpms/
        layout: rpm
        bandwidth: 200 KiB/s
        schedule: manual
      - name: arch
        upstream: rsyncs://upstream.test/open/arch
        ca_file: /usr/local/lab/ca.crt
        bandwidth: 200 KiB/s
        schedule: manual
      - name: names
        upstream: rsync://upstream.test/open/names
        description: !unsafe '<script>alert("{{ 7 * 7 }}")</script> & $title'
        timeout: 5s
        schedule: manual
