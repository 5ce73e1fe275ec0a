"""What the screens of every game share: choosing seats, saving, continuing and watching again."""
