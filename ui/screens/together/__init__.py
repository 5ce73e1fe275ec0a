"""Playing on several devices: opening a room, joining one, and its lobby."""
