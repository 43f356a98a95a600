"""Gold meanings of words, and the scenes that are made from them."""
