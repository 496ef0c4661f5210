"""What a player may send, and what they may be told of it."""
