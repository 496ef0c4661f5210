"""A fight decided again with other dice, in memory."""
