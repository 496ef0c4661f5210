"""Fights prepared ahead, for the GM alone."""
