"""A circus ring on screen, and the workbench on which a player builds in it."""
