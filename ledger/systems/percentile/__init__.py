"""Two actions a round, declared by all and then resolved."""
