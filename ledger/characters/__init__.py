"""Characters and their sheets, in the terms that all rule systems share."""
