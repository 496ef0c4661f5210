"""Whole groups take turns, and spend from three pools of points."""
