"""Awards, rerolls and the review."""
