"""The curve along which things start and stop moving."""

from __future__ import annotations


def eased(share: float) -> float:
    """Smoothstep: from 0 to 1, with no jolt at either end. It stays at those outside that range."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)
