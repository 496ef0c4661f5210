"""A fight at one moment, and step by step."""
