"""One module for each first word of a command. Its help is in the catalogue, under `help`."""
