"""Panda3D: the window, the camera, light, models and sound."""
