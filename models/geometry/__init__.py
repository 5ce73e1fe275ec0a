"""Poses, outlines and solid shapes."""
