"""The rules that a campaign has set for itself: its options, catalogue and cults."""
