"""The tarball and the image, used as someone who has nothing else would use them."""

import io
import os
import re
import ssl
import tarfile
from pathlib import Path

import pytest

from tests.harness import ROOT, MockHttp, start_server
from tests.release.sandbox import MAIN_JOB

TOOLCHAIN = os.environ["APIMETA_ENV"]


@pytest.fixture(params=["tarball", "image"])
def package(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def https_url(certificates):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates.server_cert, certificates.server_key)
    mock = MockHttp()
    mock.socket = context.wrap_socket(mock.socket, server_side=True)
    mock.serve_folder(ROOT / "examples")
    with mock:
        yield f"https://localhost:{mock.server_port}/shop.yaml"


@pytest.fixture(params=["bundled roots", "SSL_CERT_FILE"])
def trusting(request, package, certificates):
    """The package, told in one of the two ways to trust the test's authority."""
    if request.param == "bundled roots":
        return package.with_file(certificates.ca, f"{package.prefix}/ssl/cacert.pem")
    return package.with_file(certificates.ca, "/tmp/ca").with_env({"SSL_CERT_FILE": "/tmp/ca"})


@pytest.fixture(scope="module")
def files():
    """The tarball's files by their paths below its one folder."""
    with tarfile.open(os.environ["APIMETA_TARBALL"]) as tar:
        return {m.name.split("/", 1)[1]: tar.extractfile(m).read() for m in tar if m.isfile()}


def test_the_checkout_and_the_toolchain_are_hidden(package):
    for hidden in [ROOT / "examples/shop.yaml", Path(TOOLCHAIN, "ssl/cacert.pem")]:
        assert hidden.exists()
        assert "no such file" in package.cli("catalog", str(hidden)).stderr.lower()


def test_the_command_runs_the_main_job(package, catalog):
    done = package.cli(*MAIN_JOB)
    assert (done.returncode, done.stdout) == (0, catalog), done.stderr


def test_the_server_runs_the_main_job_and_stops(package, catalog):
    with package.serve("--listen=127.0.0.1:0") as server:
        done = package.cli(*MAIN_JOB, "--server", server.address)
        assert (done.returncode, done.stdout) == (0, catalog), done.stderr
        server.terminate()
        assert server.wait() == 0


def test_the_command_runs_through_a_symbolic_link(tarball, catalog):
    link = f'ln -s "{tarball.prefix}/bin/apimeta" /dev/shm/apimeta && exec /dev/shm/apimeta "$@"'
    done = tarball.run("/bin/sh", "-c", link, "sh", *MAIN_JOB)
    assert (done.returncode, done.stdout) == (0, catalog), done.stderr


def test_the_command_fetches_with_the_packages_roots(package, trusting, https_url):
    assert "its certificate" in package.cli("catalog", https_url).stderr
    done = trusting.cli("catalog", https_url)
    assert done.returncode == 0 and "customersCustomerId" in done.stdout, done.stderr


def test_the_server_fetches_with_the_packages_roots(package, trusting, https_url):
    def fetch_through(sandbox):
        with sandbox.serve("--listen=127.0.0.1:0", "--allow-fetch=localhost") as server:
            return package.cli("catalog", https_url, "--server", server.address)

    assert "its certificate" in fetch_through(package).stderr
    done = fetch_through(trusting)
    assert done.returncode == 0 and "customersCustomerId" in done.stdout, done.stderr


def test_grpc_uses_the_packages_roots(package, trusting, certificates, catalog):
    flags = [f"--tls-cert={certificates.server_cert}", f"--tls-key={certificates.server_key}"]
    with start_server(*flags) as server:
        job = [*MAIN_JOB, "--server", server.address, "--tls"]
        refused = package.cli(*job)
        assert refused.returncode != 0 and "certificate" in refused.stderr.lower()
        done = trusting.cli(*job)
        assert (done.returncode, done.stdout) == (0, catalog), done.stderr


def test_the_bundled_roots_are_the_public_ones(files):
    assert files["ssl/cacert.pem"].count(b"BEGIN CERTIFICATE") > 100


def test_no_file_names_the_build_machines_folders(files):
    for folder in [TOOLCHAIN, f"{ROOT}/"]:
        assert [name for name, content in files.items() if folder.encode() in content] == []


def test_the_documented_glibc_is_enough(files):
    page = (ROOT / "docs/deploying.md").read_text()
    needed = max(int(n) for file in files.values() for n in re.findall(rb"GLIBC_2\.(\d+)", file))
    assert needed <= int(re.search(r"glibc 2\.(\d+) or later", page)[1])


def test_third_party_code_comes_with_its_licence(files):
    listed = {row.split("\t")[0] for row in files["licenses/index.tsv"].decode().splitlines()[1:]}
    assert {"ca-certificates", "cli11", "libcurl", "libgrpc", "libstdcxx", "openssl"} <= listed
    assert {name.split("/")[1] for name in files if name.startswith("licenses/")} > listed
    assert b"Apache License" in files["licenses/libgrpc/LICENSE"]


def test_the_images_user_is_not_root(image):
    with image.serve("--listen=127.0.0.1:0") as server:
        assert Path(f"/proc/{server.pid}/uid_map").read_text().split()[0] == "65532"


def test_any_user_can_read_the_image_and_none_can_change_it():
    # The sandbox cannot show this: its user stands for the one who unpacked the files.
    with tarfile.open(os.environ["APIMETA_IMAGE"]) as archive:
        blobs = [archive.extractfile(member).read() for member in archive if member.isfile()]
    layers = [tarfile.open(fileobj=io.BytesIO(b)) for b in blobs if b.startswith(b"\x1f\x8b")]  # noqa: SIM115
    modes = {(m.uid, m.mode) for layer in layers for m in layer if not m.issym()}
    assert modes == {(0, 0o644), (0, 0o755)}
