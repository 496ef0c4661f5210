"""The product's version, and that of the stored format."""

VERSION = "0.1.0"
FORMAT = 1
