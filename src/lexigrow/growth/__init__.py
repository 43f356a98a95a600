"""Growing a semantic network with few comparisons."""
