"""Sheets, and where their numbers come from."""
