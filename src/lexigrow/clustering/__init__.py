"""Incremental Bayesian clustering of word tokens."""
