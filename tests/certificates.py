"""Makes a certificate authority, and what it signs for a server and a client on loopback."""

import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Certificates:
    """Paths of PEM files."""

    ca: Path
    server_cert: Path
    server_key: Path
    client_cert: Path
    client_key: Path


def _issue(folder: Path, name: str, *options: str) -> tuple[Path, Path]:
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-days", "2", "-subj", f"/CN=apimeta test {name}"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", *options]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    return certificate, key


def make_certificates(folder: Path, names: str = "DNS:localhost,IP:127.0.0.1") -> Certificates:
    """Writes a new set into `folder`, valid for `names`."""
    folder.mkdir(parents=True, exist_ok=True)
    ca, ca_key = _issue(folder, "ca", "-addext", "keyUsage=critical,keyCertSign")
    leaf = ["-CA", str(ca), "-CAkey", str(ca_key), "-addext", "basicConstraints=CA:FALSE"]
    leaf += ["-addext", f"subjectAltName={names}"]
    return Certificates(ca, *_issue(folder, "server", *leaf), *_issue(folder, "client", *leaf))


def encrypted(key: Path) -> Path:
    """A copy of a key, under a password."""
    copy = key.with_suffix(".encrypted")
    command = ["openssl", "pkey", "-aes128", "-passout", "pass:password"]
    subprocess.run([*command, "-in", key, "-out", copy], check=True, capture_output=True)
    return copy


def damaged(file: Path) -> Path:
    """A copy of a PEM file, less its first line of data."""
    copy = file.with_name(f"damaged-{file.name}")
    begin, _, *rest = file.read_text().splitlines(keepends=True)
    copy.write_text("".join([begin, *rest]))
    return copy
