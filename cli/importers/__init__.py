"""Reads what other tools have kept, into commands."""
