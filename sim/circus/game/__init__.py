"""The rules of a whole game: the draft, the acts, and what each seat may see."""
