"""What happened, and what is allowed to happen. `edad.ledger.campaign` is the way in."""
