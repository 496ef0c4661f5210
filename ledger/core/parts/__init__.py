"""The parts of a rule system, one for each job. Their defaults suit a sheet of a few numbers."""
