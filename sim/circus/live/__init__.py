"""One seat's performance, as it happens."""
