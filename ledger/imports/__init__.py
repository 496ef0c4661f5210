"""What is brought in from other tools."""
