"""What everything else stands on: the one error, sentences, and reading and writing files."""
