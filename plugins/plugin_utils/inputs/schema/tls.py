"""The settings of the tls role."""

from typing import Any

from .. import addresses, kinds, parse
from ..setting import Kind, Reach, Role
from . import mirror

_email = parse.matching(r"\w[\w.+-]*@[\w-]+(\.[\w-]+)+", "Use one address, such as mirror@example.org.")
_acme_directory = parse.matching(r"https://[\w.:/~@\[\]-]+", "Use the https:// URL of the ACME server's directory.")


def _path_or_pem(mark: str) -> Kind[str]:
    def parser(raw: Any) -> str:
        text = parse.text(raw)
        if text.startswith("/"):
            return parse.file(text)
        if f"{mark}-----\n" not in text or "ENCRYPTED" in text:
            raise parse.Invalid("Give an absolute path on the node, or PEM text on several lines with no passphrase.")
        return text

    return kinds.text("path on the node, or PEM text", parser)


ROLE = Role(
    "tls",
    "Provide the web server's certificate",
    "Puts your certificate where the web server reads it, and reloads the server when it changes. Run it "
    "before the web server's role, with `https` in `mirror_protocols`. For ACME, import it once more after that "
    "role, with `tasks_from: acme`.",
    """
- hosts: servers
  become: true
  roles:
    - role: mirrorsmith.node.tls
      tls_certificate: /etc/ssl/mirror/fullchain.pem
      tls_key: /etc/ssl/mirror/key.pem
""",
)

host_name = ROLE.own_name("tls_host_name", mirror.name, Reach.SITE_IF_UNSET)
other_names = ROLE.setting(
    "tls_other_names", kinds.words("host names", addresses.host_name), [], "More host names for the certificate."
)
certificate = ROLE.setting("tls_certificate", _path_or_pem("CERTIFICATE"), None, "Your certificate, with its chain.")
key = ROLE.setting(
    "tls_key", _path_or_pem("PRIVATE KEY"), None, "The certificate's private key. Keep PEM text in a vault."
)
acme_email = ROLE.setting(
    "tls_acme_email",
    kinds.text("mail address", _email),
    None,
    "Set it to get a certificate by ACME instead. That accepts the authority's terms of service.",
)
acme_server = ROLE.setting(
    "tls_acme_server",
    kinds.text("URL", _acme_directory),
    None,
    "The URL of an ACME directory. With none, certbot's default, which is Let's Encrypt.",
)
