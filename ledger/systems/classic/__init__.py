"""Plain initiative and free stats, for any other game."""
