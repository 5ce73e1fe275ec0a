"""The report of `tada simulate circus`."""
