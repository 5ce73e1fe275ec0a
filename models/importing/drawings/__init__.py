"""Flat drawings. `svg` and `dxf` list the marks that a file makes, and `piece` reads them as a cutter would."""
