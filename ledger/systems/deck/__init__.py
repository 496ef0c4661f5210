"""Initiative by a shuffled deck of named cards."""
