"""What things are: pieces, their shapes and masses, and the files that describe them."""
