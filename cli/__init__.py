"""Ways in. One command language serves the shell, scripts, the prompt and the web console."""
