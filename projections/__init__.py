"""What people read. Each projection takes a View, so a player's is never the GM's cut down."""

from edad.ledger import layers

layers.FOLDERS.extend(__path__)
