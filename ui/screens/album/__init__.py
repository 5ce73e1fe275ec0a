"""The album: records and photographs, to look at and to export."""
