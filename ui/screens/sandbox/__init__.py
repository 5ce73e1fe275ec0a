"""Free stacking, judged live."""
