"""Sheets, statements, and where their numbers come from."""
