"""Session logs, to post or to keep."""
