"""Measures apimeta beside the parsers and a peer. Run it with `./dev bench`."""
