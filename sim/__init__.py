"""What happens: physics, judging and the games. Nothing here draws or prints."""
