"""Balances, awards and the review."""
