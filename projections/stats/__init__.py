"""What the dice have shown, and whether fair dice would have."""
