"""A circus ring on screen, as the sandbox and the game both show it."""
