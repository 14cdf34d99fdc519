"""Bazel's default WORKSPACE loads this. apimeta has no Java, so it registers nothing."""

def rules_java_dependencies():
    pass

def rules_java_toolchains():
    pass
