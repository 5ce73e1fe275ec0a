"""A game in progress: its seats, messages, bots, clocks, pauses and saving. It has no window and no socket."""
