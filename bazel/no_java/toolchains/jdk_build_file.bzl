"""Bazel's default WORKSPACE loads this. apimeta has no Java, so it is empty."""

JDK_BUILD_TEMPLATE = ""
