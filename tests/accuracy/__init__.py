"""Measures discovery on model-labelled samples of the corpus. Run it with `./dev accuracy`."""
