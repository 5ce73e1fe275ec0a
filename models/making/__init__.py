"""Files from which a piece can be made."""
