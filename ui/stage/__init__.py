"""The window and what every screen shares: camera, light, widgets, pieces and sound."""
