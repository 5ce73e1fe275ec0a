"""Making shapes from designers' files. `load.import_shape` is the way in, and imports only what a file needs."""
