"""Follows docs/kubernetes.md. The cluster has no nodes and no registry, so the image is not pushed,
and a server with the Secret's certificate stands in for the pod and its forwarded port."""

import base64
import json
import os
import shlex
import shutil
from pathlib import Path

from tests.certificates import make_certificates
from tests.harness import CLI, ROOT, run, start_server
from tests.manual import blocks_of

PUSH, DEPLOY, _FORWARD, CALL = blocks_of("docs/kubernetes.md", "sh")
(KUSTOMIZATION,) = blocks_of("docs/kubernetes.md", "yaml")


def shell(script, folder):
    done = run("bash", "-euc", script, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_guide_leads_to_a_first_call(cluster, tmp_path):
    certificates = make_certificates(tmp_path, "DNS:apimeta.apimeta.svc")
    shutil.copytree(ROOT / "k8s", tmp_path / "apimeta/k8s")
    (tmp_path / "kustomization.yaml").write_text(KUSTOMIZATION)
    flags = [flag for flag in cluster.flags if not flag.startswith("--namespace")]
    kubectl = f'kubectl() {{ command kubectl {shlex.join(flags)} "$@"; }}\n'
    namespaces = "kubectl create namespace my-clients; kubectl create namespace monitoring\n"
    shell(kubectl + namespaces + DEPLOY, tmp_path)

    def deployed(name):
        return json.loads(shell(f"{kubectl}kubectl -n apimeta get {name} -o json", tmp_path))

    pod = deployed("deployment/apimeta")["spec"]["template"]["spec"]
    archive = Path(os.environ["APIMETA_IMAGE"]).relative_to(ROOT)
    assert f"oci-archive:{archive} docker://{pod['containers'][0]['image']}\n" in PUSH

    [volume] = pod["volumes"]
    for name, content in deployed(f"secret/{volume['secret']['secretName']}")["data"].items():
        (tmp_path / name).write_bytes(base64.b64decode(content))
    tls = ["--tls-cert", str(tmp_path / "tls.crt"), "--tls-key", str(tmp_path / "tls.key")]
    with start_server(*tls) as server:
        call = CALL.replace("./dev apimeta", str(CLI)).replace("ca.crt", str(certificates.ca))
        assert shell(call.replace("localhost:50051", server.address), ROOT).startswith("Shop 2.4.0")
