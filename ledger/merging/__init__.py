"""Bringing in what another copy of a campaign has, and this one lacks."""
