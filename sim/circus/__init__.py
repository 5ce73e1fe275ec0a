"""Meeple Circus: the building rules and the applause."""
