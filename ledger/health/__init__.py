"""Hit points, conditions, and who is down."""
