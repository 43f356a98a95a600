"""The semantic network: its edges, paths, structure and export."""
