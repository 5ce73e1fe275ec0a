"""The ladder of puzzles, and playing one."""
