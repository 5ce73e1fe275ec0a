"""Meeple Circus in a room: its driver, its performances and encores, and its own messages."""
