"""Read back the certificate."""

import re
import ssl
from collections.abc import Iterator

from ..host import web
from ..host.system import attempt, read
from ..plans.web import TlsPlan
from .finding import DRIFT, IN_FORCE, PENDING, WARNING, Finding
from .services import units

WARN_DAYS = 14


def tls(plan: TlsPlan) -> Iterator[Finding]:
    yield from units(plan)
    wanted = re.search("-----BEGIN CERTIFICATE-----.*?-----END CERTIFICATE-----", read(plan["certificate"]), re.S)
    if not wanted:
        yield Finding(DRIFT, f"there is no certificate in {plan['certificate']}")
        return
    if attempt("openssl", "x509", "-in", plan["certificate"], "-checkend", str(WARN_DAYS * 86400)).returncode:
        yield Finding(WARNING, f"The certificate {plan['certificate']} ends within {WARN_DAYS} days, or has ended")
    for name in plan["names"]:
        if "NOT match" in attempt("openssl", "x509", "-in", plan["certificate"], "-noout", "-checkhost", name).stdout:
            yield Finding(WARNING, f"The certificate {plan['certificate']} is not for {name}")
    server = web.listening(plan["servers"])
    if server and (port := server["https_port"]):  # Otherwise the web server's own check says why not.
        try:
            served = ssl.get_server_certificate(("127.0.0.1", port), timeout=60)
        except OSError:
            return  # So it does here.
        if ssl.PEM_cert_to_DER_cert(served) == ssl.PEM_cert_to_DER_cert(wanted[0]):
            yield Finding(IN_FORCE, f"port {port} presents {plan['certificate']}")
        else:
            status = PENDING if any(map(web.reload_waits, plan["servers"])) else DRIFT
            yield Finding(status, f"port {port} presents another certificate than {plan['certificate']}")
