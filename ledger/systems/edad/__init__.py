"""Edad: a d20 game whose fights run on a queue, a stack and reactivity."""
