"""One HTML file for each finished result, which works offline."""
