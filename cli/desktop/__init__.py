"""What the icon starts: a page of recent campaigns, for a GM who never opens a terminal."""
