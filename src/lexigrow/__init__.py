"""Learn word meanings, grow a semantic network from them, and search it with random walks."""
