"""rules_cc with this project's warnings, which then hold for our code alone."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load(":layers.bzl", "check_imports")

COPTS = ["-std=c++20", "-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Werror"]

# Tests compile several times as fast without optimisation.
TEST_COPTS = COPTS + ["-O0", "-U_FORTIFY_SOURCE"]

def _including(precompiled):
    return ["-include", "$(execpath %s)" % precompiled, "-Winvalid-pch", "-Wno-error=invalid-pch"]

def apimeta_library(name, **kwargs):
    """A library of `name`.h and `name`.cc, unless `hdrs` or `srcs` say otherwise.

    Args:
      name: the target's name.
      **kwargs: as for cc_library.
    """
    kwargs.setdefault("hdrs", [name + ".h"])
    kwargs.setdefault("srcs", [name + ".cc"])
    check_imports(name, kwargs.get("deps", []))
    precompiled = "//bazel:common_headers"
    cc_library(
        name = name,
        additional_compiler_inputs = [precompiled],
        copts = COPTS + _including(precompiled),
        implementation_deps = [precompiled],
        linkstatic = True,
        **kwargs
    )

def apimeta_binary(name, **kwargs):
    check_imports(name, kwargs.get("deps", []))
    cc_binary(name = name, copts = COPTS, **kwargs)

def apimeta_test(name, deps, size = "small", **kwargs):
    """A GoogleTest of `name`.cc, unless `srcs` says otherwise."""
    kwargs.setdefault("srcs", [name + ".cc"])
    precompiled = "//bazel:test_headers"
    cc_test(
        name = name,
        size = size,
        copts = TEST_COPTS + _including(precompiled),
        deps = deps + [precompiled, "@conda//:gtest_main"],
        **kwargs
    )
