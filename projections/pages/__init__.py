"""Pages that are one HTML file each, and load nothing."""
