"""The files that users name: the one place where they are read, and written."""
