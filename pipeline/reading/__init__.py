"""A file in, tables of cells out. Knows nothing of any game."""
