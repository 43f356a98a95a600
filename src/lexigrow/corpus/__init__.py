"""Reading what a child heard: one reader a format, each giving the same `Corpus`."""
