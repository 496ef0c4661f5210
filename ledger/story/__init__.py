"""The campaign's frame: adventures, sessions, notes and options."""
