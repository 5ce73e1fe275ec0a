"""The simulated table. This package is the only importer of PyBullet."""
