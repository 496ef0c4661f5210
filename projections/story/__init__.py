"""The log and its chapters."""
