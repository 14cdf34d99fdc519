"""Bazel's default WORKSPACE loads this. apimeta has no Java, so it registers nothing."""

def local_java_repository(**_kwargs):
    pass
