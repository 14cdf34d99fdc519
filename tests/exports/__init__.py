"""Holds the exports of an inventory to the catalogs' schemas. Run it with `./dev check-exports`."""
