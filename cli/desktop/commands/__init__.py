"""The commands behind the icon."""
