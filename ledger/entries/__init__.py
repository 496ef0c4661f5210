"""Entries: their numbers, their order once corrected, and deciding one again."""
