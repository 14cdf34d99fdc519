"""Runs the DDL on real engines, on loopback. Run it with `./dev check-ddl`."""
