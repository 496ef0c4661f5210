"""Play as it goes on: what a command says back, and where things stand."""
