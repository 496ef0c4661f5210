"""The shell, the prompt and their completion."""
