"""The bases that every subject and every rule system builds on."""
