"""The rule systems. Each is a folder whose `system` module holds its `SYSTEM`."""
