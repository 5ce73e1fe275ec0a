"""Meeple Circus: the box, the building rules, the applause and the game."""
