"""Keys and certificates with any dates, made by openssl."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from deployment import output_of
from programs import tool

DAY = 24 * 3600

SETTINGS = """\
[ca]
default_ca = own
[own]
database = {folder}/index
new_certs_dir = {folder}
rand_serial = yes
policy = any
x509_extensions = extensions
[any]
commonName = supplied
[extensions]
basicConstraints = CA:TRUE
subjectAltName = IP:127.0.0.1
{extension}
"""


@dataclass
class Identity:
    key: bytes
    certificate: bytes


def issue(
    name: str,
    *,
    by: Identity | None = None,
    valid: tuple[float, float] = (-DAY, 30 * DAY),
    key: str = "ec -pkeyopt ec_paramgen_curve:P-256",
    extension: str = "",
) -> Identity:
    """For 127.0.0.1, and self-signed by default. `valid` is in seconds from now."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "index").touch()
        (folder / "settings").write_text(SETTINGS.format(folder=folder, extension=extension))
        request = ["req", "-nodes", "-subj", f"/CN={name}", "-newkey", *key.split()]
        output_of(tool("openssl"), *request, "-keyout", folder / "key", "-out", folder / "request")
        signer = ["-selfsign", "-keyfile", folder / "key"]
        if by:
            (folder / "signer").write_bytes(by.key + by.certificate)
            signer = ["-cert", folder / "signer", "-keyfile", folder / "signer"]
        start, end = (time.strftime("%y%m%d%H%M%SZ", time.gmtime(time.time() + s)) for s in valid)
        certificate = output_of(
            *(tool("openssl"), "ca", "-batch", "-notext", "-md", "sha256", *signer),
            *("-config", folder / "settings", "-in", folder / "request"),
            *("-startdate", start, "-enddate", end),
        )
        return Identity((folder / "key").read_bytes(), certificate.encode())


def tls_flags(folder: Path, identity: Identity) -> list:
    """Writes the files that the flags name."""
    (folder / "tls.crt").write_bytes(identity.certificate)
    (folder / "tls.key").write_bytes(identity.key)
    return ["--tls-cert", folder / "tls.crt", "--tls-key", folder / "tls.key"]
