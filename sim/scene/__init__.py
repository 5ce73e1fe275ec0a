"""Scenes: their files, how they are laid out, and how they are judged and checked."""
