workspace(name = "apimeta")

load("//bazel:conda.bzl", "conda_environment")

conda_environment(name = "conda")
