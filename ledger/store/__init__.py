"""Append-only storage: records, their two hash chains, and snapshots."""
