"""Online role-play events: range rolls, focus and defence thresholds."""
