"""One reader a format, each giving `Transcript`s, and the detection of which format a file has."""
