"""The log, its chapters, and where play stopped."""
