"""Each place in the window."""
