"""`apimeta catalog --format jsonl`, made of the Python package, so that one suite tests both."""

import argparse
import json
import sys

import apimeta
from apimeta.v1.catalog_pb2 import ExtractCatalogRequest
from apimeta.v1.source_pb2 import Source
from google.protobuf.json_format import MessageToDict


def write_catalog(flags: argparse.Namespace) -> None:
    tls = apimeta.Tls(flags.tls_ca, flags.tls_cert, flags.tls_key, flags.tls_server_name)
    if flags.spec == "-":
        source = Source(uri="stdin", content=sys.stdin.buffer.read())
    else:
        source = apimeta.file_source(flags.spec)
    with apimeta.Client(
        flags.server,
        tls=tls if flags.tls or tls != apimeta.Tls() else None,
        token=flags.token_file and apimeta.read_token(flags.token_file),
        allow_plaintext_token=flags.allow_plaintext_token,
        deadline_seconds=flags.deadline_seconds,
        retries=flags.retries,
    ) as client:
        request = ExtractCatalogRequest(source=source)
        for batch in client.catalog(request, apimeta.FileResolver(".")):
            for node in batch.nodes:
                print(json.dumps({"node": MessageToDict(node)}))


parser = argparse.ArgumentParser()
parser.add_argument("spec")
for name in ("server", "tls-ca", "tls-cert", "tls-key", "tls-server-name", "token-file"):
    parser.add_argument(f"--{name}")
for name in ("tls", "allow-plaintext-token"):
    parser.add_argument(f"--{name}", action="store_true")
parser.add_argument("--deadline-seconds", type=float)
parser.add_argument("--retries", type=int, default=10)
try:
    write_catalog(parser.parse_args())
except apimeta.Error as error:
    sys.exit(f"{error.code} {error.reason}: {error}")
except (OSError, ValueError) as error:
    sys.exit(str(error))
