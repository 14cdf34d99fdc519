"""Puts real servers under load on loopback: `./dev soak`."""
