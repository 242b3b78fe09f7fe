"""The tls role's plan: where the certificate comes from."""

from __future__ import annotations

from typing import Any

from ..host.facts import Host
from . import parse, serving
from .inputs import Inputs
from .inventory import Inventory
from .planner import Planner

GIVEN = "/etc/mirror/secrets/tls"
ISSUED = "/etc/letsencrypt/live/mirror"

_email = parse.matching(r"\w[\w.+-]*@[\w-]+(\.[\w-]+)+", "Use one address, such as mirror@example.org.")
_directory = parse.matching(r"https://[\w.:/~@\[\]-]+", "Use the https:// URL of the ACME server's directory.")


class Tls(Planner):
    def __init__(self, role: str, inputs: Inputs, inventory: Inventory) -> None:
        super().__init__(role, inputs, inventory)
        self.name = inputs.optional("tls_host_name", serving.host_name)
        self.other_names = inputs.get("tls_other_names", parse.each(serving.host_name))
        self.email = inputs.optional("tls_acme_email", _email)
        self.server = inputs.optional("tls_acme_server", _directory)
        self.certificate = self._source("tls_certificate", "CERTIFICATE", f"{GIVEN}.crt")
        self.key = self._source("tls_key", "PRIVATE KEY", f"{GIVEN}.key")
        own = [inputs.is_set("tls_certificate"), inputs.is_set("tls_key")]
        if inputs.is_set("tls_acme_email") and any(own):
            inputs.reject("tls_acme_email", "Set either that, or tls_certificate and tls_key, but not both.")
        elif not inputs.is_set("tls_acme_email") and not all(own):
            self.problems.append(
                "HTTPS needs a certificate. Set both tls_certificate and tls_key. Or set tls_acme_email to get one "
                "from Let's Encrypt, which accepts its terms of service."
            )
        elif self.email and "http" not in inputs.get("mirror_protocols", serving.protocols):
            inputs.reject("mirror_protocols", "An ACME server checks the name over HTTP. Add http.")
        if self.email and len(self.part.servers) > 1 and not self.part.is_edge:
            self.warnings.append(
                "ACME works only while the name leads to this host alone. "
                "For a name that several hosts share, set tls_certificate and tls_key."
            )

    def _source(self, key: str, mark: str, written: str) -> str | None:
        """The file on the node, which for PEM text is one that the role writes."""

        def path_or_text(raw: Any) -> str:
            text = parse.text(raw)
            if text.startswith("/"):
                return parse.file(text)
            if f"{mark}-----\n" not in text or "ENCRYPTED" in text:
                raise parse.Invalid(
                    "Give an absolute path on the node, or PEM text on several lines with no passphrase."
                )
            self.secrets.append({"path": written, "content": f"{text}\n", "mode": "0600"})
            return written

        return self.inputs.optional(key, path_or_text)

    def ask(self) -> dict[str, list[Any]]:
        return {"files": [path for path in (self.certificate, self.key) if path and not path.startswith(GIVEN)]}

    def plan(self, host: Host) -> dict[str, Any]:
        for key, path in (("tls_certificate", self.certificate), ("tls_key", self.key)):
            if path in host.missing_files:
                self.inputs.reject(key, f"The node has no file {path}. Put it there, or give the PEM text itself.")
        name = serving.public_name(self, self.name, host)
        names = list(dict.fromkeys([name, *(other.rstrip(".").lower() for other in self.other_names)]))
        if self.email:
            self.derive("certificate", ", ".join(names), f"by ACME, from {self.server or 'the default of certbot'}")
        else:
            self.derive("certificate", self.certificate, "looked at daily, and put in force when it changes")
        return {
            "names": names,
            "acme": {"email": self.email, "server": self.server} if self.email else None,
            "certificate": f"{ISSUED}/fullchain.pem" if self.email else self.certificate,
            "key": f"{ISSUED}/privkey.pem" if self.email else self.key,
            "has_secrets": bool(self.secrets),
            "units": ["mirror-certificate.timer"],
            "wanted_by": ["timers.target"],
        }
