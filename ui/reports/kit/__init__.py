"""What a kit has on paper: its parts list, and the pages to print and play with."""
