"""Whole experiments: one run, sweeps of many, and the two published studies."""
