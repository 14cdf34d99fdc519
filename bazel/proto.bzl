"""C++ libraries from .proto files, by the conda environment's protoc."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def _generate(name, srcs, imports, outs, root, generator):
    # `root` is where import paths start: the first source's location less its import path.
    native.genrule(
        name = name + "_sources",
        srcs = srcs + imports,
        outs = outs,
        cmd = "first=$(location %s); $(location @conda//:bin/protoc) -I$${first%%%s} %s %s" % (
            srcs[0],
            root,
            generator,
            " ".join(["$(location %s)" % src for src in srcs]),
        ),
        tools = ["@conda//:bin/protoc", "@conda//:bin/grpc_cpp_plugin"],
    )

def _import_path(src):
    return src.split(":")[-1]

def _outputs(srcs, infix):
    return [_import_path(src).removesuffix(".proto") + infix + end for src in srcs for end in [".h", ".cc"]]

def _library(name, outs, **kwargs):
    cc_library(
        name = name,
        srcs = [out for out in outs if out.endswith(".cc")],
        hdrs = [out for out in outs if out.endswith(".h")],
        copts = ["-std=c++20", "-w"],
        includes = ["."],
        linkstatic = True,
        **kwargs
    )

def cc_messages(name, srcs, **kwargs):
    """The messages of `srcs`, whose names are also their import paths."""
    outs = _outputs(srcs, ".pb")
    _generate(name, srcs, [], outs, _import_path(srcs[0]), "--cpp_out=$(RULEDIR)")
    _library(name, outs, deps = ["@conda//:protobuf"], **kwargs)

def cc_services(name, srcs, imports, messages, **kwargs):
    """The gRPC stubs of `srcs`, apart from their messages since gRPC's headers compile slowly.

    Args:
      name: the library's name.
      srcs: the files that declare services.
      imports: the files that those import.
      messages: the cc_messages library of both.
      **kwargs: further arguments of cc_library.
    """
    outs = _outputs(srcs, ".grpc.pb")
    generator = "--plugin=protoc-gen-grpc=$(location @conda//:bin/grpc_cpp_plugin) --grpc_out=$(RULEDIR)"
    _generate(name, srcs, imports, outs, _import_path(srcs[0]), generator)
    _library(name, outs, deps = [messages, "@conda//:grpc"], **kwargs)
