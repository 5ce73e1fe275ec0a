"""What things are: pieces, their shapes and masses, and the files that describe them.

The names in `__all__` are the public API, and keep working in every later release.
"""

from tada.models.base.errors import BadInput

__all__ = ["BadInput"]
