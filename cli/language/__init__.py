"""From a line and its sender to a reply. It knows no terminal and no HTTP."""
