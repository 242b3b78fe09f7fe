"""The certificate that clients get, which a renewed file may not be yet."""

import socket
import ssl
import subprocess
from contextlib import suppress


def end(port: int) -> int | None:
    """None while nothing listens, as when HTTPS waits for a restart."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # It is only read, and may have ended.
    try:
        connection = socket.create_connection(("127.0.0.1", port), timeout=10)
    except ConnectionRefusedError:
        return None
    with connection, context.wrap_socket(connection) as secured:
        served = secured.getpeercert(binary_form=True)
        with suppress(OSError):
            secured.unwrap()  # The server would log an abrupt end as an error.
    command = ["openssl", "x509", "-inform", "DER", "-noout", "-enddate"]
    said = subprocess.run(command, input=served, stdout=subprocess.PIPE, check=True).stdout.decode()
    return int(ssl.cert_time_to_seconds(said.strip().partition("=")[2]))
