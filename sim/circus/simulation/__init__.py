"""Whole games between bots, and what they say of the cards."""
