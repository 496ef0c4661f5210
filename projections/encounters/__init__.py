"""Prepared fights: what they are worth, and how deadly they are."""
