"""Leo in the window: the jungle, its animals, and the screens that set up, play and watch a game."""
