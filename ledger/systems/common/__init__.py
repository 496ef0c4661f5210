"""What the systems share: the default parts that record events or roll dice."""
