"""The Node example, and the stubs of buf.gen.yaml."""

import json
import os
import shutil

import pytest
import yaml

from tests.client_tools import copy_client, environment, nodes_of, succeed, tools_folder
from tests.harness import CLI, ROOT, run

SHOP = ROOT / "examples/shop.yaml"


@pytest.fixture(scope="module")
def example(tmp_path_factory, server):
    """Runs the example on a SPEC."""
    tools = tools_folder("use_node_environment")
    env = environment(PATH=f"{tools}:{os.environ['PATH']}")
    folder = copy_client("node", tmp_path_factory.mktemp("node"))
    succeed("npm", "ci", "--ignore-scripts", "--no-audit", "--prefer-offline", cwd=folder, env=env)
    return lambda spec: run("node", folder / "catalog.js", server.address, spec, env=env)


def test_node_gives_the_catalog_of_a_document_in_several_files(example):
    done = example(SHOP)
    assert done.returncode == 0, done.stderr
    assert nodes_of(done.stdout) == nodes_of(succeed(CLI, "catalog", "-f", "jsonl", SHOP)) != []


def test_node_uploads_a_document_larger_than_a_grpc_message(example, tmp_path):
    spec = tmp_path / "large.json"
    spec.write_text(
        json.dumps({"x-pad": "x" * (5 << 20), "openapi": "3.1.0", "info": {"title": "T"}})
    )
    done = example(spec)
    assert (done.returncode, nodes_of(done.stdout)[0]["name"]) == (0, "T"), done.stderr


@pytest.mark.parametrize("reference", ["../secret.yaml", "link.yaml"])
def test_node_stays_in_the_folder_of_its_document(example, tmp_path, reference):
    (tmp_path / "secret.yaml").write_text("{}")
    spec = tmp_path / "api/api.json"
    spec.parent.mkdir()
    spec.with_name("link.yaml").symlink_to("../secret.yaml")
    spec.write_text(json.dumps({"openapi": "3.1.0", "paths": {"/a": {"$ref": reference}}}))
    done = example(spec)
    assert (done.returncode, done.stdout) == (1, "")
    assert "outside the root folder" in done.stderr


def test_buf_generates_the_languages_whose_plugins_the_toolchain_has(tmp_path):
    template = yaml.safe_load((ROOT / "buf.gen.yaml").read_text())
    template["plugins"] = [
        plugin for plugin in template["plugins"] if shutil.which(plugin.get("local", "protoc"))
    ]
    buf = tools_folder("use_lint_environment") / "buf"
    succeed(buf, "generate", "--template", json.dumps(template), "--output", tmp_path)
    for file in [
        "csharp/ServiceGrpc.cs",
        "java/com/apimeta/v1/JobRequest.java",
        "php/Apimeta/V1/MetadataServiceClient.php",
        "ruby/apimeta/v1/service_services_pb.rb",
    ]:
        assert "Extract" in (tmp_path / "dist/stubs" / file).read_text()
