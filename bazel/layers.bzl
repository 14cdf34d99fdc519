"""Which folder may import which. Visibility is made from this table."""

_SHARED_BY_OUTPUTS = ["core/model", "core/resource", "core/discovery", "core/output"]

# Any folder may import core/base and proto. Each names only folders that stand before it.
_IMPORTS = {
    "core/base": [],
    "core/document": [],
    "core/model": ["core/document"],
    "core/openapi": ["core/document", "core/model"],
    "core/resource": ["core/model"],
    "core/discovery": ["core/model", "core/resource"],
    "core/output": ["core/model"],
    "core/catalog": _SHARED_BY_OUTPUTS,
    "core/diff": _SHARED_BY_OUTPUTS,
    "core/starlake/common": ["core/model"],
    "core/starlake/yaml": ["core/starlake/common"],
    "core/starlake/config": _SHARED_BY_OUTPUTS + ["core/starlake/common"],
    "core/starlake/merge": _SHARED_BY_OUTPUTS + ["core/starlake/common", "core/starlake/yaml"],
    "core/starlake": _SHARED_BY_OUTPUTS + ["core/starlake/common", "core/starlake/yaml", "core/starlake/config", "core/starlake/merge"],
    "core/sql/common": _SHARED_BY_OUTPUTS,
    "core/sql/hocon": [],
    "core/sql/trino": _SHARED_BY_OUTPUTS + ["core/sql/common"],
    "core/sql/apilytics": _SHARED_BY_OUTPUTS + ["core/sql/common", "core/sql/hocon"],
    "core/sql/records": _SHARED_BY_OUTPUTS + ["core/sql/common"],
    "core/sql/engines": _SHARED_BY_OUTPUTS + ["core/document", "core/sql/common"],
    "core/sql": _SHARED_BY_OUTPUTS + ["core/sql/engines", "core/sql/common", "core/sql/trino", "core/sql/apilytics", "core/sql/records"],
    "core/rows": ["core/document"],
    "core/render": ["core/output"],
    "core/inventory": _SHARED_BY_OUTPUTS + ["core/catalog"],
    "core/inventory/page": [],
    "core/inventory/formats": _SHARED_BY_OUTPUTS + ["core/catalog", "core/render", "core/inventory", "core/inventory/page"],
    "core": ["core/openapi", "core/output", "core/inventory", "core/inventory/formats", "core/catalog", "core/diff", "core/starlake", "core/sql/records", "core/sql", "core/render"],
    "core/testing": ["core"],
    "io": [],
    "io/http": ["io"],
    "server/admission": ["io"],
    "server/rpc": ["core", "core/rows", "io", "io/http", "server/admission"],
    "server/ops": ["io", "server/admission"],
    "server": ["io", "io/http", "server/admission", "server/rpc", "server/ops"],
    "clients/cpp": ["io"],
    # The command reads its user's configuration files, and can be its own server.
    "clients/cli": ["core/document", "core/starlake/common", "core/starlake/config", "core/sql/apilytics", "core/render", "io", "server/rpc", "server", "clients/cpp"],
    "clients/query": ["core/document", "core/rows", "core/render", "io", "clients/cpp", "clients/cli"],
}

def importers():
    """The default visibility of the current package.

    Returns:
      The folders that may import it, and the tests.
    """
    folder = native.package_name()
    if folder not in _IMPORTS:
        fail("Add %s to the table in bazel/layers.bzl." % folder)
    if folder in ["core/base", "core/testing"]:
        return ["//:__subpackages__"]
    return ["//tests:__subpackages__"] + ["//%s:__pkg__" % other for other in _IMPORTS if folder in _IMPORTS[other]]

def check_imports(name, deps):
    """Holds a target to the table where visibility cannot, since a dependency is public.

    Args:
      name: the target's name.
      deps: its dependencies.
    """
    folder = native.package_name()
    if folder not in _IMPORTS:
        return
    for dep in deps:
        other = dep.removeprefix("//").partition(":")[0]
        if dep.startswith("//") and other not in ["core/base", "proto"] + _IMPORTS[folder]:
            fail("//%s:%s may not import %s. See bazel/layers.bzl." % (folder, name, dep))
