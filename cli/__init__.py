"""Ways in. One command language serves the shell, scripts, the prompt and the web console."""

from edad.ledger import layers

layers.FOLDERS.extend(__path__)
