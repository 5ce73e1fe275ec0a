"""What every screen is told to show of a game of Meeple Circus."""
