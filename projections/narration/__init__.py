"""Events as sentences: the same for a command's answer, the log, a replay and an export."""
