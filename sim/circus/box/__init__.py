"""What is in the box, and reading a designer's. `standard/` has the data files of ours."""
