"""Affinity: how much one character likes another."""
