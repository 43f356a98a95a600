"""Scoring networks and clusters against WordNet, human ratings and one another."""
