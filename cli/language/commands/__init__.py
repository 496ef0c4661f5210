"""One module for each first word of a command. Its help is in `texts/help.WORD.toml`."""
