"""Providence: cults, and each character's known and hidden points with them."""
