"""Example adventures, as scripts."""
