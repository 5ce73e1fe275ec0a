"""A live ring: the hand, and how a pointer picks and aims."""
