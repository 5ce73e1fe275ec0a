"""Meeple Circus in the window."""
