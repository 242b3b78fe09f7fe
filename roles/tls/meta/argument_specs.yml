---
argument_specs:
  main:
    short_description: Provide the web server's certificate
    description:
      - >-
        Puts your certificate where lighttpd or Apache reads it, and reloads the server when it changes. Run it before
        the web server's role, with C(https) in C(mirror_protocols). For ACME, import it once more after that role,
        with C(tasks_from: acme).
    examples: |
      - hosts: servers
        become: true
        roles:
          - role: mirrorsmith.node.tls
            tls_certificate: /etc/ssl/mirror/fullchain.pem
            tls_key: /etc/ssl/mirror/key.pem
    options:
      tls_host_name: {type: raw, description: As C(mirror_name).}
      tls_other_names:
        type: raw
        description: More host names for the certificate.
      tls_certificate:
        type: raw
        description: Your certificate with its chain, as a path on the node or as PEM text.
      tls_key:
        type: raw
        description: Its private key, in the same way. Keep the text in a vault.
      tls_acme_email:
        type: raw
        description: Set it to get a certificate by ACME instead. That accepts the authority's terms of service.
      tls_acme_server:
        type: raw
        description: The URL of an ACME directory. With none, certbot's default, which is Let's Encrypt.
