"""What all fights share. Whose turn it is, and what is allowed, is each system's own."""
