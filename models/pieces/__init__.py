"""Kinds of piece and their paint. `kinds/` has the data file of each."""
