"""Reading what a child heard: files in any format give the same `Corpus`."""
