"""WordNet 3.0's words, senses and taxonomy, from an index that ships with the package."""
