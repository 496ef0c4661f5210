"""`edad serve`: a live page for the GM, for each player and for the table."""
