"""From a reading to a score sheet. It needs no physics engine."""
