"""Plain data that everything in `sim` may import. It needs no physics engine."""
