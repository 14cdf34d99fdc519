"""libFuzzer programs, whose sources the ordinary build compiles and lints too."""

load("//bazel:cc.bzl", "apimeta_binary", "apimeta_library")

def apimeta_fuzzer(name, deps):
    """The fuzzer of `name`.cc, which links under --config=address alone."""
    apimeta_library(
        name = name + "_entry",
        testonly = True,
        srcs = [name + ".cc"],
        hdrs = [],
        deps = deps,
        alwayslink = True,
    )
    apimeta_binary(
        name = name,
        testonly = True,
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [name + "_entry"],
    )
