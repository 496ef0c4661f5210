"""Dice: their notation, where faces come from, and how a roll is recorded."""
