"""Puzzles for one player: touch the stars with an act that stands."""
