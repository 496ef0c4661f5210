"""The commands that need a terminal, or the standard streams."""
