"""Karma: its movements, and the award at the end of an adventure."""
