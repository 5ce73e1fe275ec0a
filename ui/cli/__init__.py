"""The `tada` command."""
