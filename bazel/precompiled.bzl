"""Precompiled headers. Without them, half of the build goes to parsing the same libraries again."""

def _precompiled_header(ctx):
    toolchain = ctx.attr._toolchain[cc_common.CcToolchainInfo]
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    libraries = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context

    # Given `-include NAME.h`, GCC and clang both read NAME.h.gch in its place.
    header = ctx.actions.declare_file(ctx.label.name + ".h")
    compiled = ctx.actions.declare_file(header.basename + ".gch")
    ctx.actions.write(header, "".join(["#include <%s>\n" % name for name in ctx.attr.headers]))

    # The flags must be those of the sources that use it.
    options = ctx.fragments.cpp
    is_clang = "clang" in toolchain.compiler
    variables = cc_common.create_compile_variables(
        feature_configuration = features,
        cc_toolchain = toolchain,
        user_compile_flags = options.copts + options.cxxopts + ctx.attr.copts + (["-Xclang", "-fno-pch-timestamp", "-fpch-instantiate-templates"] if is_clang else []),
        system_include_directories = libraries.system_includes,
        use_pic = True,
    )
    action = {"action_name": "c++-compile", "feature_configuration": features}
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**action),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **action) +
                    ["-x", "c++-header", header.path, "-o", compiled.path],
        env = cc_common.get_environment_variables(variables = variables, **action),
        use_default_shell_env = True,
        inputs = depset([header], transitive = [libraries.headers, toolchain.all_files]),
        outputs = [compiled],
        mnemonic = "CppPrecompile",
        progress_message = "Precompiling " + header.short_path,
    )
    own = cc_common.create_compilation_context(headers = depset([header, compiled]))
    return [
        DefaultInfo(files = depset([header])),
        CcInfo(compilation_context = cc_common.merge_compilation_contexts(compilation_contexts = [own, libraries])),
    ]

precompiled_header = rule(
    implementation = _precompiled_header,
    doc = "A header that includes `headers` of `deps`. It adds nothing to a link.",
    attrs = {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "headers": attr.string_list(),
        "_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
)
