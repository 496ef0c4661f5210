"""The checks behind `audit` and `verify`, and the copies that keep a campaign's hashes."""
