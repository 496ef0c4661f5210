"""What the events add up to: plain data, with no rule."""
