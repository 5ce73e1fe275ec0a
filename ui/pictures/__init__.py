"""Flat pictures, drawn by Pillow with no display: colours, letters, icons and pieces."""
