"""The user's own folder, and what is remembered there."""
